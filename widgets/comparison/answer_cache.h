#pragma once

#include "kit/latest_call.h"

#include <any>
#include <map>
#include <optional>

namespace trainyard {

// Remembers the engine's answers, so that whatever shows them can simply ask again each time that it is
// drawn.
class AnswerCache : public QObject {
    Q_OBJECT

public:
    explicit AnswerCache(EngineLink& engine) : m_engine(&engine) {}
    // For a process without a window: fetch() then waits for the answer.
    explicit AnswerCache(EngineClient& client) : m_client(&client) {}

    // Returns null while the answer is on its way. arrived() says when to ask again.
    template <typename Params, typename Answer>
    const Result<Answer>* fetch(const api::Route<Params, Answer>& route,
                                const std::type_identity_t<Params>& params)
    {
        const auto [place, isNew] = m_entries.try_emplace(keyOf(callOf(route, params)));
        Entry& entry = place->second;
        const auto keep = [this, &entry](const Result<Answer>& answer) {
            entry.answer = answer;
            entry.failed = !answer;
            emit arrived();
        };
        if (isNew && m_engine) {
            entry.call.emplace(*m_engine).call(route, params, keep);
        } else if (isNew) {
            try {
                keep(m_client->call(route, params));
            } catch (const Error& error) {
                keep(error);
            }
        }
        return std::any_cast<Result<Answer>>(&entry.answer);
    }

    // Also cancels the calls that are on their way.
    void forget() { m_entries.clear(); }
    // The calls that failed will be made again.
    void forgetFailures();

signals:
    void arrived();

private:
    struct Entry {
        std::optional<LatestCall> call;
        std::any answer; // a Result of the route's answer
        bool failed = false;
    };

    static std::string keyOf(const ApiCall& call);

    EngineLink* m_engine = nullptr;
    EngineClient* m_client = nullptr;
    std::map<std::string, Entry> m_entries;
};

} // namespace trainyard
