#include "features/registry/alias_guard.h"

#include "features/registry/registry_views.h"
#include "model_format/categories.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

// What a model's callers rely on.
struct ModelPurpose {
    std::string task; // empty if nothing tells
    std::string target;
    Strings classes;
    bool declared = false; // an evaluation knows only its own rows' column and classes
};

ModelPurpose purposeOf(const ArtifactStore& artifacts, const std::string& model, const Json& report)
{
    const api::ModelSchema schema = schemaOf(artifacts.path(model));
    ModelPurpose purpose{.declared = schema.task && schema.target};
    if (purpose.declared) {
        purpose.task = *schema.task;
        purpose.target = plainText(schema.target->name);
    } else if (schema.task == "language") {
        purpose.task = "language";
    } else if (member(report, "task").is_string()) {
        purpose.task = report.at("task");
    }
    for (const auto& name : purpose.declared ? schema.target->classes : member(report, "classes"))
        purpose.classes.push_back(plainText(name));
    return purpose;
}

bool areAllAmong(const Strings& some, const Strings& all)
{
    const Categories known(all);
    return std::ranges::all_of(some, [&](const std::string& name) { return known.find(name).has_value(); });
}

bool onlyGuesses(const Json& report)
{
    if (report.contains("beats_guessing"))
        return report.at("beats_guessing") == false;
    // A command's own evaluation has only its metrics.
    const auto atMost = [&](const char* metric, double bound) {
        const Json& value = member(member(report, "metrics"), metric);
        return value.is_number() && value <= bound;
    };
    return atMost("roc_auc", 0.5) || atMost("r2", 0);
}

} // namespace

std::string aliasObstacle(const ArtifactStore& artifacts, const std::string& model,
                          const std::string& evaluation, const ModelVersion& holder)
{
    if (holder.digest == model)
        return {};
    const Json report = evaluationReport(artifacts, evaluation);
    const ModelPurpose own = purposeOf(artifacts, model, report);
    const ModelPurpose held =
        purposeOf(artifacts, holder.digest, evaluationReport(artifacts, holder.evaluation));
    const bool declared = own.declared && held.declared;
    if (!own.task.empty() && !held.task.empty()) {
        if (own.classes.empty() != held.classes.empty() ||
            (own.task == "language") != (held.task == "language"))
            return Tr::tr("its task is %1, and that of %2 is %3", own.task, holder.reference(), held.task);
        if (declared && lowered(own.target) != lowered(held.target))
            return Tr::tr("it predicts '%1', and %2 predicts '%3'", own.target, holder.reference(),
                          held.target);
        if (declared ? !areSameClasses(own.classes, held.classes)
                     : !areAllAmong(own.classes, held.classes) && !areAllAmong(held.classes, own.classes))
            return Tr::tr("its classes are %1, and those of %2 are %3", shortened(join(own.classes), 200),
                          holder.reference(), shortened(join(held.classes), 200));
    }
    if (!onlyGuesses(report))
        return {};
    return own.classes.empty() && member(report, "metrics").contains("r2")
               ? Tr::tr("it scores no better than always guessing the mean")
               : Tr::tr("it scores no better than always guessing the commonest class");
}

} // namespace trainyard
