#include "comparison/answer_cache.h"

namespace trainyard {

void AnswerCache::forgetFailures()
{
    std::erase_if(m_entries, [](const auto& entry) { return entry.second.failed; });
}

std::string AnswerCache::keyOf(const ApiCall& call)
{
    return jsonText(Json::array({call.path, call.query, call.body}));
}

} // namespace trainyard
