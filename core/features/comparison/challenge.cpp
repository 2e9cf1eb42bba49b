#include "features/comparison/challenge.h"

#include "contract/model_reference.h"
#include "features/comparison/comparison.h"
#include "features/comparison/requirements.h"
#include "features/registry/alias_guard.h"
#include "protocol/worker_job.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/engine_steps.h"

namespace trainyard {
namespace {

constexpr int kVerdictVersion = 1;

class Challenge {
public:
    Challenge(const AttemptContext& context, const Json& evaluation)
        : m_context(context),
          m_storage(*context.storage),
          m_with(context.step->with),
          m_evaluation(evaluation),
          m_rival(plainReference(plainText(m_with.at("beat")))),
          m_model(digestAt("model"))
    {
        if (evaluation.value("model", m_model) != m_model)
            throw badInput(Tr::tr("The evaluation is of another model than the one at the input `model`."));
        const Strings parts = split(m_rival, '@');
        m_verdict = {{"version", kVerdictVersion},
                     {"model", parts.at(0)},
                     {"alias", parts.at(1)},
                     {"candidate", m_model.empty() ? Json() : Json(m_model)},
                     {"baseline_version", nullptr},
                     {"verdict", nullptr},
                     {"metric", member(m_with, "metric")},
                     {"delta", nullptr},
                     {"interval", nullptr},
                     {"level", m_with.value("level", kUsualLevel)},
                     {"margin", member(m_with, "margin")},
                     {"rows", member(evaluation, "rows")},
                     {"notes", Json::array()},
                     {"passed", true}};
    }

    Json decide()
    {
        Registry& registry = m_storage.registry;
        const auto [champion, block] =
            callOnMainThread([&] { return std::pair(registry.find(m_rival), registry.blockOf(m_model)); });
        if (champion)
            m_verdict["baseline_version"] = champion->version;
        if (champion && champion->digest == m_model)
            report(Tr::tr("This model is %1 already, so only the requirements apply.", m_rival), true);
        else if (!block.empty())
            report(Tr::tr("%1, and this is the same model. It stays out until a person runs `trainyard "
                          "models allow`.",
                          block),
                   false);
        else if (!champion)
            admitFirstVersion();
        else if (const std::string obstacle = obstacleTo(*champion); !obstacle.empty())
            report(Tr::tr("This model cannot take the place of %1: %2.", m_rival, obstacle), false);
        else
            compareWith(*champion);

        Strings unmet = unmetRequirements(m_context, m_evaluation, m_comparison);
        if (!unmet.empty())
            m_verdict["passed"] = false;
        for (auto& failure : unmet)
            failure += ".";
        m_findings.insert(m_findings.begin(), unmet.begin(), unmet.end());
        m_verdict["summary"] = join(m_findings, " ");
        return m_verdict;
    }

private:
    // Of that input, or else of the one that the evaluation names.
    std::string digestAt(const std::string& port) const
    {
        const auto input = m_context.inputs.find(port);
        return input != m_context.inputs.end() ? input->second.digest : m_evaluation.value(port, "");
    }

    // A misspelt alias must not let every model through.
    void admitFirstVersion()
    {
        const ModelReference rival(m_rival);
        const auto known = callOnMainThread([&]() -> std::optional<RegisteredModel> {
            const auto latest = m_storage.registry.find(rival.name + "@latest");
            if (!latest)
                return std::nullopt;
            RegisteredModel model = m_storage.registry.model(rival.name);
            return model.versions == 1 && latest->digest == m_model ? std::nullopt
                                                                    : std::optional(std::move(model));
        });
        if (!known)
            report(Tr::tr("There is no %1 yet, so only the requirements apply.", m_rival), true);
        else
            report(Tr::tr("%1 has versions, but none has the alias '%2', so there is nothing to compare "
                          "with.%3 Correct "
                          "`beat`, or give a version that alias with `trainyard models alias`.",
                          rival.name, rival.wanted, suggestion(rival.wanted, keysOf(known->aliases))),
                   false);
    }

    std::string obstacleTo(const ModelVersion& champion) const
    {
        return m_model.empty() ? "" : aliasObstacle(m_storage.artifacts, m_model, {}, champion);
    }

    static std::string asSentence(const std::string& text)
    {
        return text.starts_with("the ") ? "T" + text.substr(1) : text;
    }

    void report(const std::string& finding, bool passes)
    {
        m_findings.push_back(asSentence(finding));
        logLine(m_context, m_findings.back());
        if (!passes)
            m_verdict["passed"] = false;
    }

    void note(const std::string& text)
    {
        m_verdict["notes"].push_back(asSentence(text));
        logLine(m_context, std::string(kWorkerWarningPrefix) + asSentence(text));
    }

    void compareWith(const ModelVersion& champion)
    {
        const std::string table = digestAt("table");
        if (table.empty())
            throw badInput(
                Tr::tr("The evaluation does not say which rows it scored. To beat an alias, make it with "
                       "model.evaluate or predictions.evaluate."));
        Json options = {{"diagrams", false}};
        for (const auto* name : {"metric", "level", "margin", "group", "keep_trained"}) {
            if (m_with.contains(name))
                options[name] = m_with.at(name);
        }
        const Json& comparison = m_comparison =
            compareModels(m_storage,
                          {comparedModelOf(m_storage, champion),
                           {"the candidate", m_model, {m_context.inputs.at("evaluation").digest}}},
                          table, options);
        for (const auto* field : {"verdict", "metric", "delta", "interval", "rows", "left_out", "group",
                                  "groups", "table", "resamples"})
            m_verdict[field] = comparison.at(field);
        const Json& versions = comparison.at("versions");
        const std::string metric = comparison.at("metric");
        m_verdict["baseline_value"] = versions[0].at("metrics").at(metric).at("value");
        m_verdict["value"] = versions[1].at("metrics").at(metric).at("value");
        for (const auto& text : comparison.at("notes"))
            note(text);

        const bool better = comparison.at("verdict") == "better";
        report(comparison.at("summary"), better || m_with.contains("margin"));
        if (!better && m_with.contains("margin")) {
            const bool noWorse = versions[1].at("no_worse");
            const std::string margin = plainText(m_with.at("margin"));
            report(noWorse ? Tr::tr("It is no worse by more than %1.", margin)
                           : Tr::tr("These rows do not rule out that it is worse by more than %1.", margin),
                   noWorse);
        }
        if (!member(m_with, "slices").empty())
            checkSlices(comparison.at("id"));
    }

    void checkSlices(const std::string& comparison)
    {
        constexpr std::size_t kMostNamed = 3;
        const double margin = m_with.value("slice_margin", m_with.value("margin", 0.0));
        const Json view =
            comparisonView(m_storage, comparison, "slices",
                           {{"columns", m_with.at("slices")}, {"margin", margin}}, Remember::Yes);
        const std::size_t judged = view.at("judged");
        Json failed = Json::array();
        std::ranges::copy_if(view.at("slices"), std::back_inserter(failed),
                             [](const Json& slice) { return slice.at("beyond_margin") == true; });
        m_verdict["slices"] = {{"margin", margin}, {"judged", judged}, {"failed", failed}};
        if (judged < view.at("slices").size())
            note(Tr::tr("%1 of the %2 slices have too few rows to be judged.",
                        view.at("slices").size() - judged, view.at("slices").size()));
        if (failed.empty() && judged > 0)
            report(Tr::tr("None of %1 slices is clearly worse by more than %2.", judged, margin), true);
        for (std::size_t number = 0; number < std::min(failed.size(), kMostNamed); ++number) {
            const Json& slice = failed[number];
            report(Tr::tr("Where %1 is %2, %3 goes from %4 to %5 on %6 rows, which is worse by more than %7.",
                          plainText(slice.at("column")), shortened(plainText(slice.at("label"))),
                          plainText(view.at("metric")), roundedText(decodeNumber(slice.at("baseline")), 3),
                          roundedText(decodeNumber(slice.at("value")), 3), plainText(slice.at("rows")),
                          margin),
                   false);
        }
        if (failed.size() > kMostNamed)
            report(Tr::tr("So are %1 more slices.", failed.size() - kMostNamed), false);
    }

    const AttemptContext& m_context;
    Storage& m_storage;
    const Json& m_with;
    const Json& m_evaluation;
    std::string m_rival;
    std::string m_model;
    Json m_verdict;
    Json m_comparison;
    Strings m_findings;
};

} // namespace

Json challengeAlias(const AttemptContext& context, const Json& evaluation)
{
    return Challenge(context, evaluation).decide();
}

} // namespace trainyard
