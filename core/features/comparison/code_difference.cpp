#include "features/comparison/code_difference.h"

#include "base/text.h"

#include <set>

namespace trainyard {
namespace {

// Beyond this many, a changed file is only named.
constexpr std::size_t kMostFilesWithLines = 200;

// By step. A step that was never reached has no cache key, so its code is not known.
std::map<std::string, Json> codeOfSteps(const std::vector<StepRecord>& steps)
{
    std::map<std::string, Json> code;
    for (const auto& step : steps) {
        if (!step.keyParts.is_null())
            code[step.name] = member(step.keyParts, "code");
    }
    return code;
}

} // namespace

api::RunDifference codeDifference(const std::vector<StepRecord>& before, const std::vector<StepRecord>& after,
                                  const TextOfDigest& textOf)
{
    auto old = codeOfSteps(before);
    const auto current = codeOfSteps(after);
    // A command that became a pipeline's only step, say, has another name.
    if (old.size() == 1 && current.size() == 1)
        old = {{current.begin()->first, old.begin()->second}};

    std::set<std::string> paths;
    std::map<Json, Strings> stepsByChange; // by [path, digest before, digest after]
    for (const auto& [step, code] : current) {
        if (!old.contains(step))
            continue;
        Json both = code.is_null() ? Json::object() : code;
        for (const auto& file : old.at(step).items())
            both[file.key()];
        for (const auto& file : both.items()) {
            paths.insert(file.key());
            if (const Json& was = member(old.at(step), file.key()); was != file.value())
                stepsByChange[Json::array({file.key(), was, file.value()})].push_back(step);
        }
    }

    api::RunDifference difference{.files = paths.size()};
    const TextOfDigest noText = [](const std::string&) { return std::nullopt; };
    for (const auto& [file, steps] : stepsByChange) {
        const bool hasLines = difference.changes.size() < kMostFilesWithLines;
        difference.changes.push_back(
            {codeChange(plainText(file[0]), file[1], file[2], hasLines ? textOf : noText), steps});
    }
    return difference;
}

} // namespace trainyard
