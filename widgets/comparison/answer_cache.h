#pragma once

#include "kit/engine_link.h"

#include <map>
#include <optional>

namespace trainyard {

// Remembers the engine's answers, so that whatever shows them can simply ask again each time that it is
// drawn.
class AnswerCache : public QObject {
    Q_OBJECT

public:
    explicit AnswerCache(EngineLink& engine) : m_engine(engine) {}

    // Null until arrived() says that it has come.
    const Result<Json>* fetch(const ApiCall& call);
    // Answers that are on their way are dropped too.
    void forget();
    // So that they are asked for again.
    void forgetFailures();

signals:
    void arrived();

private:
    EngineLink& m_engine;
    std::map<std::string, std::optional<Result<Json>>> m_answers;
    int m_generation = 0;
};

} // namespace trainyard
