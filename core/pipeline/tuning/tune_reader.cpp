#include "pipeline/tuning/tune_reader.h"

#include "pipeline/tuning/dimension_reader.h"
#include "pipeline/tuning/tune_options.h"
#include "pipeline/tuning/tuning.h"
#include "qt/tr.h"

#include <cmath>

namespace trainyard {
namespace {

constexpr int kUsualTrials = 20;

// Other tools' words for the same things.
YamlNode inOwnWords(YamlNode tune)
{
    static const std::map<std::string, std::string> words = {
        {"minimize", "minimise"}, {"maximize", "maximise"}, {"bayesian", "tpe"}};
    for (auto& entry : tune.entries) {
        if (const auto own = words.find(lowered(entry.value.text));
            own != words.end() && entry.key.text != "metric")
            entry.value.text = own->second;
    }
    return tune;
}

// The rules that span several of the step's parameters.
void checkWithOtherOptions(const Dimension& dimension, Step step)
{
    if (dimension.name == "hidden" && (step.with.contains("layers") || step.files.contains("module")))
        throw badInput(Tr::tr("`hidden` has no effect beside `layers` or a `module`."));
    for (const auto& value : dimension.values.is_array() ? dimension.values : dimension.spacedValues(2)) {
        step.with[dimension.name] = value;
        step.type->finish(step,
                          [](const std::string&, const std::string& message) { throw badInput(message); });
    }
}

SearchSpace readSpace(StepFields& fields, const YamlNode& tune, const Step& step, bool withIsSound)
{
    const YamlNode& written = tune["space"];
    SearchSpace space;
    if (written.entries.empty() || written.entries.size() > kMaxDimensions) {
        fields.report(
            written, "tune.space",
            Tr::tr(
                "`tune` needs a `space` of 1 to %1 parameters, as in learning_rate: {min: 0.001, max: 0.1}.",
                kMaxDimensions));
        return space;
    }
    for (const auto& entry : written.entries) {
        fields.attempt(entry.key, "tune.space." + entry.key.text, [&] {
            Dimension dimension = readDimension(entry.key.text, entry.value, *step.type);
            if (step.type->finish && withIsSound)
                checkWithOtherOptions(dimension, step);
            if (lowered(tune["search"].text) == "grid" && dimension.kind == DimensionKind::Double)
                throw badInput(
                    Tr::tr("In a grid, the range of `%1` needs a number of `points`.", dimension.name));
            space.dimensions.push_back(std::move(dimension));
        });
    }
    return space;
}

int trialCount(const Json& settings, const SearchSpace& space)
{
    const bool isGrid = settings.at("search") == "grid";
    const int wanted = settings.value("trials", isGrid ? kMaxTrials : kUsualTrials);
    if (isGrid && space.count() > wanted)
        throw badInput(
            Tr::tr("The grid has %1 combinations, which is more than %2 trials. Make it smaller, or use "
                   "another search.",
                   space.count(), wanted));
    return static_cast<int>(std::min<double>(wanted, space.count()));
}

} // namespace

std::shared_ptr<const Tuning> readTuning(StepFields& fields, const Step& step)
{
    const YamlEntry* entry = fields.body().entry("tune");
    if (!entry || entry->value.isNull())
        return nullptr;
    if (!canBeTuned(*step.type)) {
        fields.report(entry->key, "tune",
                      step.uses == "train.auto"
                          ? Tr::tr("train.auto makes its own choices, so it takes no `tune`.")
                          : Tr::tr("Only a training step or a command can be tuned."));
        return nullptr;
    }
    const auto problemsBefore = fields.problemCount();
    std::optional<YamlNode> tune;
    fields.attempt(entry->key, "tune", [&] { tune = inOwnWords(fields.substituted(entry->value)); });
    fields.expectMap(tune.value_or(YamlNode()), "tune");
    if (!tune || !tune->isMap())
        return nullptr;

    const bool isBuiltIn = step.type->runner != Runner::Command;
    const bool hasFolds = !fields.body()["with"]["folds"].isNull();
    const std::string named = lowered((*tune)["metric"].text);
    const bool byFolds = isBuiltIn && (named.empty() ? hasFolds : named.starts_with("cv_"));
    if (byFolds && !hasFolds)
        fields.report(entry->key, "tune",
                      Tr::tr("%1 is a score of cross-validation, so it needs `folds`.", named));
    if (isBuiltIn && !byFolds && !step.inputs.contains("validation"))
        fields.report(entry->key, "tune",
                      Tr::tr("Tuning needs the input `validation`, or `folds`, to judge the trials by."));
    const auto options = tuneOptions(*step.type);
    Strings known = optionNames(options);
    known.emplace_back("space");
    fields.checkNames(*tune, known, "tune");
    const Json settings = fields.options(*tune, options, "tune.");
    Tuning tuning{.space = StepFields::isMisspelled("space", *tune, known)
                               ? SearchSpace()
                               : readSpace(fields, *tune, step, problemsBefore == 0 && !fields.metUnknown())};
    if (fields.problemCount() == problemsBefore)
        fields.attempt((*tune)["trials"], "tune.trials",
                       [&] { tuning.trials = trialCount(settings, tuning.space); });
    if (fields.problemCount() != problemsBefore)
        return nullptr;

    tuning.metric = settings.value("metric", byFolds ? "cv_loss" : "validation_loss");
    // Each trial's validation_loss would have its own weights.
    if (isBuiltIn && tuning.metric == "validation_loss" &&
        std::ranges::any_of(tuning.space.dimensions, [](const Dimension& tuned) {
            return tuned.name == "class_weights" || tuned.name == "balance_classes";
        }))
        tuning.metric = "unweighted_validation_loss";
    const bool isError = tuning.metric.ends_with("loss") || tuning.metric.ends_with("mae");
    tuning.maximise = settings.value("goal", isError ? "minimise" : "maximise") == "maximise";
    tuning.measurement = settings.value("measurement", byFolds ? Measurement::Last : Measurement::Kept);
    tuning.search = settings.at("search");
    tuning.parallel = settings.at("parallel");
    tuning.maxFailed = settings.value("max_failed", tuning.trials / 2);
    tuning.stopsEarly = settings.at("stopping") == "median";
    tuning.warmup = settings.value("warmup", 0);
    tuning.seed = settings.at("seed");
    return std::make_shared<Tuning>(std::move(tuning));
}

} // namespace trainyard
