#include "workers/serving/generation.h"

namespace trainyard {
namespace {

std::int64_t countIn(const Json& object, const char* key)
{
    const Json& count = member(object, key);
    return count.is_number() ? count.get<std::int64_t>() : 0;
}

// Texts grow, lists of choices and of tool calls are matched by index, and other lists get longer.
void merge(Json& whole, const Json& part, std::string_view key = {})
{
    constexpr std::array<std::string_view, 4> kGrowing = {"content", "reasoning_content", "text",
                                                          "arguments"};
    if (part.is_object() && (whole.is_object() || whole.is_null())) {
        for (const auto& [name, value] : part.get_ref<const Json::object_t&>())
            merge(whole[name == "delta" ? "message" : name], value, name);
    } else if (part.is_array()) {
        if (!whole.is_array())
            whole = Json::array();
        for (const auto& item : part) {
            const auto known = std::find_if(whole.begin(), whole.end(), [&](const Json& other) {
                return item.contains("index") && member(other, "index") == item.at("index");
            });
            merge(known != whole.end() ? *known : whole.emplace_back(), item);
        }
    } else if (part.is_string() && whole.is_string() && contains(kGrowing, key)) {
        whole.get_ref<std::string&>() += part.get_ref<const std::string&>();
    } else if (!part.is_null()) {
        whole = part;
    }
}

} // namespace

bool isOpenAiPath(std::string_view path)
{
    return path.starts_with("/v1/") && !path.starts_with("/v1/endpoints") && !contains(path, ':');
}

HttpAnswer inOpenAiShape(HttpAnswer answer)
{
    if (answer.status == 200)
        return answer;
    const Json body = Json::parse(answer.body, nullptr, false);
    const Json& given = member(body, "error");
    const Json code = member(given, "code").is_string()                      ? given.at("code")
                      : member(given, "type") == "exceed_context_size_error" ? "context_length_exceeded"
                      : answer.status == 401                                 ? "invalid_api_key"
                      : answer.status == 429                                 ? "rate_limit_exceeded"
                                                                             : Json();
    return {answer.status,
            jsonText({{"error",
                       {{"message", messageOfError(answer.body)},
                        {"type", answer.status < 500 ? "invalid_request_error" : "server_error"},
                        {"param", member(given, "param")},
                        {"code", code}}}})};
}

Generation::Generation(std::string path, Json request, std::string version,
                       std::shared_ptr<HttpClient> client)
    : m_path(std::move(path)),
      m_request(std::move(request)),
      m_version(std::move(version)),
      m_client(std::move(client)),
      m_streams(m_client && member(m_request, "stream") == true)
{
}

std::int64_t Generation::tokensInSlots() const
{
    std::int64_t sum = 0;
    for (const auto& choice : m_tokens)
        sum += choice.second;
    return sum;
}

void Generation::reset()
{
    m_events = {};
    m_ended = false;
    m_answer = nullptr;
    m_failure.reset();
    m_tokens.clear();
}

std::string Generation::bodyForServer(const std::string& model)
{
    reset();
    Json body = m_request;
    body["model"] = model;
    return jsonText(body);
}

// It is always asked for a stream. Only then does it tell its tokens as they come, and only then does a busy
// llama-server notice that a client has gone.
std::string Generation::bodyForLlama()
{
    reset();
    Json body = m_request;
    // It cannot stream these two together.
    if (!m_streams && member(body, "logprobs") == true && body.contains("tools"))
        return jsonText(body);
    body.update({{"stream", true}, {"return_progress", true}, {"timings_per_token", true}});
    if (!m_streams)
        body["stream_options"] = {{"include_usage", true}};
    return jsonText(body);
}

void Generation::take(std::string_view events)
{
    std::string passed;
    m_events.take(events, [&](std::string_view data) {
        m_ended = data == kStreamEnd;
        if (Json chunk = Json::parse(data, nullptr, false); chunk.is_object() && !m_failure)
            passed += takeChunk(std::move(chunk));
    });
    if (passed.empty())
        return;
    m_begun = true;
    m_client->sendEvents(passed);
}

std::string Generation::takeChunk(Json chunk)
{
    if (const Json& error = member(chunk, "error"); !error.is_null()) {
        m_failure = HttpAnswer{countIn(error, "code") == 400 ? 400 : 500, jsonText(chunk)};
        return {};
    }
    const Json& timings = member(chunk, "timings");
    const Json& progress = member(chunk, "prompt_progress");
    for (const auto& choice : member(chunk, "choices")) {
        if (!member(choice, "finish_reason").is_null())
            m_tokens.erase(member(choice, "index"));
        else if (!progress.is_null())
            m_tokens[member(choice, "index")] = countIn(progress, "total");
        else if (!timings.is_null())
            m_tokens[member(choice, "index")] =
                countIn(timings, "cache_n") + countIn(timings, "prompt_n") + countIn(timings, "predicted_n");
    }
    if (!progress.is_null())
        return {};
    if (!chunk.contains("usage"))
        chunk.erase("timings");
    chunk["model"] = m_version;
    std::string event = m_streams ? eventOf(jsonText(chunk)) : "";

    // llama-server reports each choice's tokens apart, and the choices for one prompt all count that prompt.
    if (Json before = member(m_answer, "usage"); before.is_object() && chunk.contains("timings")) {
        const auto sum = [&](const char* key) { return countIn(before, key) + countIn(chunk["usage"], key); };
        const auto prompt =
            countIn(m_request, "n") > 1 ? countIn(before, "prompt_tokens") : sum("prompt_tokens");
        const auto answers = sum("completion_tokens");
        chunk["usage"] = {
            {"prompt_tokens", prompt}, {"completion_tokens", answers}, {"total_tokens", prompt + answers}};
    }
    merge(m_answer, chunk);
    return event;
}

HttpAnswer Generation::finish(HttpAnswer answer)
{
    const auto isUnfinished = [](const Json& choice) { return member(choice, "finish_reason").is_null(); };
    if (answer.status == 200 && !answer.body.empty())
        m_answer = Json::parse(answer.body, nullptr, false);
    else if (answer.status == 200 && !m_ended &&
             std::ranges::any_of(member(m_answer, "choices"), isUnfinished))
        answer = refusalOf(502, "The model's server broke its answer off.");
    if (m_failure)
        answer = *m_failure;
    else if (answer.status == 200 && !member(m_answer, "choices").is_array())
        answer = refusalOf(502, R"(The model's server answered without "choices".)");
    if (answer.status != 200)
        return m_begun ? HttpAnswer{answer.status, eventOf(inOpenAiShape(answer).body)}
                       : inOpenAiShape(answer);

    m_answer["model"] = m_version;
    m_answer["object"] = m_path == kChatPath ? "chat.completion" : "text_completion";
    Json& choices = m_answer.at("choices");
    std::stable_sort(choices.begin(), choices.end(), [](const Json& one, const Json& other) {
        return countIn(one, "index") < countIn(other, "index");
    });
    for (auto& choice : choices) {
        // An answer without text has no chunk that gives it any.
        const Json& message = member(choice, "message");
        if (message.is_object() && member(message, "content").is_null() && !message.contains("tool_calls"))
            choice["message"]["content"] = "";
    }
    return {200, m_begun ? eventOf(kStreamEnd) : jsonText(m_answer)};
}

} // namespace trainyard
