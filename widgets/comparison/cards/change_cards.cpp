#include "comparison/cards/cards.h"
#include "comparison/figures/overlay_figure.h"
#include "comparison/figures/table_figure.h"

#include <map>

namespace trainyard {
namespace {

using Mark = OverlayFigure::Mark;

constexpr std::size_t kMostNodes = 40;
constexpr std::size_t kMostChanges = 1000;
constexpr std::size_t kMainChanges = 5;

Mark kindMark(const Json& kind)
{
    if (kind == "data")
        return {Cards::tr("Data"), Tone::Cached};
    if (kind == "code")
        return {Cards::tr("Code"), Tone::Accent};
    if (kind == "parameter")
        return {Cards::tr("Parameter"), Tone::Warning};
    if (kind == "wiring")
        return {Cards::tr("Wiring"), Tone::Accent};
    return {kind == "chance" ? Cards::tr("Chance") : Cards::tr("Environment"), Tone::Text};
}

Mark presenceMark(const Comparison& comparison, const Json& step)
{
    const bool added = step.at("state") == "added";
    return {Cards::tr("Only in %1").arg(comparison.reference(added ? comparison.candidate : 0)),
            added ? Tone::Good : Tone::Bad};
}

bool isInOneOnly(const Json& step)
{
    return step.at("state") == "added" || step.at("state") == "removed";
}

bool isCause(const Json& step)
{
    return isInOneOnly(step) || step.at("state") == "changed";
}

std::vector<Mark> changeMarksOf(const Comparison& comparison, const Json& step)
{
    if (isInOneOnly(step))
        return {presenceMark(comparison, step)};
    if (!isCause(step))
        return {{step.at("state") == "same" ? Cards::tr("Same") : Cards::tr("Other inputs")}};
    std::vector<Mark> marks;
    for (const Json kind : {"data", "code", "parameter", "wiring", "environment", "chance"}) {
        const auto count = std::ranges::count_if(
            step.at("changes"), [&](const Json& change) { return change.at("kind") == kind; });
        Mark mark = kindMark(kind);
        mark.text = kind == "chance"      ? Cards::tr("Another result")
                    : kind != "parameter" ? Cards::tr("%1 changed").arg(mark.text)
                    : count == 1          ? Cards::tr("1 parameter")
                                          : Cards::tr("%1 parameters").arg(count);
        if (count > 0)
            marks.push_back(mark);
    }
    return marks;
}

// The candidate's, or both where they differ.
QString bothTexts(const Json& step, const char* field, const char* baselineField)
{
    return step.contains(baselineField) ? textOf(step.at(baselineField)) + " → " + textOf(step.at(field))
                                        : textOf(step.at(field));
}

// Of a large graph, the changed steps and then those nearest to the model.
std::vector<const Json*> shownSteps(const Json& steps)
{
    std::vector<const Json*> shown;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step)
        shown.push_back(&*step);
    std::ranges::stable_partition(shown, [](const Json* step) { return isCause(*step); });
    shown.resize(std::min(shown.size(), kMostNodes));
    std::ranges::sort(shown);
    return shown;
}

TableFigure::Cell valueCell(const Json& value)
{
    return value.is_null() ? TableFigure::Cell{.text = Cards::tr("none"), .tone = Tone::Muted}
                           : TableFigure::Cell{textOf(value)};
}

// Step, kind, name, before and after. The changes that can have shaped the model come first.
std::vector<TableFigure::Row> changeRows(const Comparison& comparison, const Json& difference,
                                         const Cards::ChangeOptions& options, bool brief)
{
    std::vector<TableFigure::Row> rows;
    for (const bool shapesModel : {true, false}) {
        for (const auto& step : difference.at("steps")) {
            if (step.at("shapes_model") != shapesModel ||
                (!options.step.empty() && step.at("id") != options.step))
                continue;
            const auto add = [&](const Mark& kind, const QString& name, const Json& before,
                                 const Json& after) {
                rows.push_back({{{.text = textOf(step.at("step")),
                                  .detail = shapesModel || brief ? QString() : Cards::tr("after training")},
                                 {.text = kind.text, .tone = kind.tone, .bold = true},
                                 {name},
                                 valueCell(before),
                                 valueCell(after)}});
                if (brief && options.chosen)
                    rows.back().chosen = std::bind_front(options.chosen, plainText(step.at("id")));
            };
            const bool added = step.at("state") == "added";
            if (isInOneOnly(step))
                add({added ? Cards::tr("Added") : Cards::tr("Removed"), presenceMark(comparison, step).tone},
                    Cards::tr("step"), added ? Json() : step.at("uses"), added ? step.at("uses") : Json());
            for (const auto& change : step.at("changes")) {
                if (brief && isInOneOnly(step))
                    break;
                add(kindMark(change.at("kind")), textOf(change.at("name")), change.at("before"),
                    change.at("after"));
                for (const auto& line : brief ? Json() : member(change, "lines"))
                    rows.push_back({.code = textOf(line)});
            }
        }
    }
    return rows;
}

std::vector<TableFigure::Column> changeColumns(const Comparison& comparison, double valueWeight)
{
    return {
        {Cards::tr("Step"), 1},
        {Cards::tr("Kind"), 1.1},
        {Cards::tr("What"), 1.3},
        {comparison.reference(0), valueWeight, 0},
        {comparison.reference(comparison.candidate), valueWeight, static_cast<int>(comparison.candidate)}};
}

} // namespace

Card Cards::overlay(const Comparison& comparison, const ChangeOptions& options)
{
    return whenAnswered(
        comparison, comparison.differenceCall(comparison.candidate), tr("The two pipelines"),
        [&](const Json& difference) {
            std::vector<OverlayFigure::Node> nodes;
            std::map<Json, std::size_t> places;
            for (const Json* shown : shownSteps(difference.at("steps"))) {
                const Json& step = *shown;
                const std::string id = step.at("id");
                places[id] = nodes.size();
                nodes.push_back(
                    {bothTexts(step, "step", "baseline_step"), step.at("uses"),
                     step.contains("baseline_uses") ? "→ " + textOf(step.at("uses"))
                                                    : textOf(step.at("uses")),
                     changeMarksOf(comparison, step), isCause(step), step.at("state") == "removed",
                     options.chosen ? std::function<void()>(std::bind_front(options.chosen, id)) : nullptr,
                     id == options.step});
            }
            std::vector<OverlayFigure::Wire> wires;
            for (const auto& link : difference.at("links")) {
                if (places.contains(link.at("from")) && places.contains(link.at("to")))
                    wires.push_back({places[link.at("from")], places[link.at("to")],
                                     link.at("in") == "both"        ? Tone::Muted
                                     : link.at("in") == "candidate" ? Tone::Good
                                                                    : Tone::Bad});
            }
            QString note = pairText(comparison) + ". " + textOf(difference.at("summary"));
            if (nodes.size() < difference.at("steps").size())
                note +=
                    ' ' +
                    tr("%1 of the %2 steps are drawn.").arg(nodes.size()).arg(difference.at("steps").size());
            return Card{.note = note,
                        .figure = nodes.empty() ? nullptr : std::make_shared<OverlayFigure>(nodes, wires)};
        });
}

Card Cards::changes(const Comparison& comparison, const ChangeOptions& options)
{
    return whenAnswered(
        comparison, comparison.differenceCall(comparison.candidate), tr("What changed"),
        [&](const Json& difference) {
            auto rows = changeRows(comparison, difference, options, false);
            if (rows.empty())
                return Card{.note = options.step.empty() ? tr("No change is known.")
                                                         : tr("Nothing in the chosen step itself.")};
            const QString note = rows.size() > kMostChanges
                                     ? tr("These are the first %1 of %2.").arg(kMostChanges).arg(rows.size())
                                 : options.step.empty()
                                     ? QString()
                                     : tr("In the chosen step. Choose it again to see all.");
            rows.resize(std::min(rows.size(), kMostChanges));
            return Card{.note = note,
                        .figure = std::make_shared<TableFigure>(changeColumns(comparison, 2.6), rows)};
        });
}

Card Cards::mainChanges(const Comparison& comparison, const ChangeOptions& options)
{
    return whenAnswered(
        comparison, comparison.differenceCall(comparison.candidate), tr("Why"), [&](const Json& difference) {
            auto rows = changeRows(comparison, difference, options, true);
            rows.resize(std::min(rows.size(), kMainChanges));
            return Card{.note = textOf(difference.at("summary")),
                        .figure = rows.empty()
                                      ? nullptr
                                      : std::make_shared<TableFigure>(changeColumns(comparison, 1.3), rows)};
        });
}

} // namespace trainyard
