#include "client/chat_requests.h"

#include "protocol/openai.h"
#include "qt/tr.h"

namespace trainyard {

void streamChat(EngineClient& client, const api::Chat& chat, const std::function<void(ChatPiece)>& heard)
{
    std::string failure = Tr::tr("The answer broke off.");
    const auto take = [&](std::string_view data) {
        const Json chunk = Json::parse(data, nullptr, false);
        const Json& choices = member(chunk, "choices");
        if (data == kStreamEnd)
            failure.clear();
        else if (chunk.contains("error"))
            failure = messageOfError(data);
        else if (choices.is_array() && !choices.empty())
            heard({textOfChunk(chunk), plainText(member(chunk, "model")),
                   member(choices.front(), "finish_reason") == "length"});
    };
    EventReader events;
    client.stream(callOf(api::chat, chat), [&](std::string_view bytes) {
        events.take(bytes, take);
        return true;
    });
    if (!failure.empty())
        throw Error(ErrorCode::Internal, failure);
}

} // namespace trainyard
