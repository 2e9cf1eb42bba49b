#pragma once

#include "base/json.h"
#include "base/text.h"

#include <functional>

// What an endpoint and its own clients need to know of OpenAI's protocol.
namespace trainyard {

constexpr auto kOpenAiBasePath = "/v1";
constexpr auto kChatPath = "/v1/chat/completions";
constexpr auto kCompletionsPath = "/v1/completions";
constexpr auto kModelsPath = "/v1/models";
constexpr auto kEventStreamType = "text/event-stream";
// The data of a stream's last event.
constexpr std::string_view kStreamEnd = "[DONE]";

inline std::string eventOf(std::string_view data)
{
    return phrase("data: %1\n\n", data);
}

// Splits a stream of server-sent events, whose pieces may end anywhere.
class EventReader {
public:
    // Calls `handle` with the data of each event that this piece completes.
    void take(std::string_view piece, const std::function<void(std::string_view)>& handle)
    {
        std::string_view rest = m_unread.append(piece);
        for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos;
             rest.remove_prefix(end + 1)) {
            const std::string_view line = trimmed(rest.substr(0, end));
            if (line.starts_with("data:"))
                m_data.append(m_data.empty() ? "" : " ").append(trimmed(line.substr(5)));
            else if (line.empty() && !m_data.empty())
                handle(std::exchange(m_data, {}));
        }
        m_unread.erase(0, m_unread.size() - rest.size());
    }

private:
    std::string m_unread;
    std::string m_data;
};

// The text that a chunk adds to its first choice, a model's thinking included.
inline std::string textOfChunk(const Json& chunk)
{
    const Json& choices = member(chunk, "choices");
    if (!choices.is_array() || choices.empty())
        return {};
    const Json& delta = member(choices.front(), "delta");
    std::string text;
    for (const Json* part :
         {&member(delta, "reasoning_content"), &member(delta, "content"), &member(choices.front(), "text")})
        text += part->is_string() ? plainText(*part) : "";
    return text;
}

// The message of an error, in any of the shapes that servers give it.
inline std::string messageOfError(std::string_view body)
{
    const Json parsed = Json::parse(body, nullptr, false);
    const Json& error = member(parsed, "error");
    for (const Json* found :
         {&member(error, "message"), &error, &member(parsed, "message"), &member(parsed, "detail")}) {
        if (found->is_string())
            return *found;
    }
    return shortened(trimmed(body), 400);
}

} // namespace trainyard
