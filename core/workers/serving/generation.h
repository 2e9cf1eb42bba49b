#pragma once

#include "protocol/openai.h"
#include "workers/serving/event_loop.h"

#include <map>

namespace trainyard {

// Whether errors at this path have OpenAI's shape. Vertex AI's routes also begin with /v1.
bool isOpenAiPath(std::string_view path);
// Rewrites an error, and leaves other answers as they are.
HttpAnswer inOpenAiShape(HttpAnswer answer);

// A request for a chat or a completion, and its answer so far.
class Generation {
public:
    // As in nginx's logs.
    static constexpr int kClientLeft = 499;

    // `version` is the NAME@VERSION that answers. `client` may be null.
    Generation(std::string path, Json request, std::string version, std::shared_ptr<HttpClient> client);

    const std::string& path() const { return m_path; }
    const Json& request() const { return m_request; }
    // The whole answer, also if it was streamed.
    const Json& answer() const { return m_answer; }
    bool isAbandoned() const { return m_client && m_client->hasLeft(); }
    // Once the client has a part of the answer, no other replica can take over.
    bool hasBegun() const { return m_begun; }
    // Of the prompt and the answer so far. Only llama-server tells them.
    std::int64_t tokensInSlots() const;

    // Each of these two begins an attempt, and returns the body for a server that knows the model by that
    // name.
    std::string bodyForServer(const std::string& model);
    std::string bodyForLlama();
    // Takes a piece of the server's stream.
    void take(std::string_view events);
    // Takes the server's answer, and returns what the client still has to get.
    HttpAnswer finish(HttpAnswer answer);

private:
    // Returns the event for the client, if there is one.
    std::string takeChunk(Json chunk);
    void reset();

    std::string m_path;
    Json m_request;
    std::string m_version;
    std::shared_ptr<HttpClient> m_client;
    bool m_streams;
    bool m_begun = false;
    bool m_ended = false; // the server has marked the end of its stream
    EventReader m_events;
    Json m_answer;
    std::optional<HttpAnswer> m_failure;   // that came as an event
    std::map<Json, std::int64_t> m_tokens; // by the index of each unfinished choice
};

} // namespace trainyard
