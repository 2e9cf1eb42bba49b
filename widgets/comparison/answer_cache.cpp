#include "comparison/answer_cache.h"

namespace trainyard {

const Result<Json>* AnswerCache::fetch(const ApiCall& call)
{
    const std::string key = jsonText(Json::array({call.path, call.query, call.body}));
    const auto [entry, isNew] = m_answers.try_emplace(key);
    if (isNew) {
        m_engine.call(this, call, [this, key, generation = m_generation](const Result<Json>& answer) {
            if (generation != m_generation)
                return;
            m_answers[key] = answer;
            emit arrived();
        });
    }
    const auto& answer = entry->second;
    return answer ? &*answer : nullptr;
}

void AnswerCache::forget()
{
    ++m_generation;
    m_answers.clear();
}

void AnswerCache::forgetFailures()
{
    std::erase_if(m_answers, [](const auto& entry) { return entry.second && !*entry.second; });
}

} // namespace trainyard
