#include "comparison/cards/cards.h"
#include "comparison/figures/overlay_figure.h"
#include "comparison/figures/table_figure.h"

#include <map>

namespace trainyard {
namespace {

using api::ChangeKind;
using api::DifferenceState;
using Mark = OverlayFigure::Mark;

constexpr std::size_t kMostNodes = 40;
constexpr std::size_t kMostChanges = 1000;
constexpr std::size_t kMainChanges = 5;

Mark kindMark(ChangeKind kind)
{
    switch (kind) {
    case ChangeKind::Data:
        return {Cards::tr("Data"), Tone::Cached};
    case ChangeKind::Code:
        return {Cards::tr("Code"), Tone::Accent};
    case ChangeKind::Parameter:
        return {Cards::tr("Parameter"), Tone::Warning};
    case ChangeKind::Wiring:
        return {Cards::tr("Wiring"), Tone::Accent};
    default:
        return {kind == ChangeKind::Chance ? Cards::tr("Chance") : Cards::tr("Environment"), Tone::Text};
    }
}

Mark presenceMark(const Comparison& comparison, const api::StepDifference& step)
{
    const bool added = step.state == DifferenceState::Added;
    return {Cards::tr("Only in %1").arg(comparison.reference(added ? comparison.candidate : 0)),
            added ? Tone::Good : Tone::Bad};
}

bool isInOneOnly(const api::StepDifference& step)
{
    return step.state == DifferenceState::Added || step.state == DifferenceState::Removed;
}

bool isCause(const api::StepDifference& step)
{
    return isInOneOnly(step) || step.state == DifferenceState::Changed;
}

std::vector<Mark> changeMarksOf(const Comparison& comparison, const api::StepDifference& step)
{
    if (isInOneOnly(step))
        return {presenceMark(comparison, step)};
    if (!isCause(step))
        return {{step.state == DifferenceState::Same ? Cards::tr("Same") : Cards::tr("Other inputs")}};
    std::vector<Mark> marks;
    for (const ChangeKind kind : {ChangeKind::Data, ChangeKind::Code, ChangeKind::Parameter,
                                  ChangeKind::Wiring, ChangeKind::Environment, ChangeKind::Chance}) {
        const auto count = std::ranges::count(step.changes, kind, &api::StepChange::kind);
        Mark mark = kindMark(kind);
        mark.text = kind == ChangeKind::Chance      ? Cards::tr("Another result")
                    : kind != ChangeKind::Parameter ? Cards::tr("%1 changed").arg(mark.text)
                    : count == 1                    ? Cards::tr("1 parameter")
                                                    : Cards::tr("%1 parameters").arg(count);
        if (count > 0)
            marks.push_back(mark);
    }
    return marks;
}

// The candidate's name for the step, or both names where they differ.
QString bothNames(const api::StepDifference& step)
{
    return step.baselineStep ? qs(*step.baselineStep) + " → " + qs(step.step) : qs(step.step);
}

// Of a large graph, the changed steps and then those nearest to the model.
std::vector<const api::StepDifference*> shownSteps(const std::vector<api::StepDifference>& steps)
{
    std::vector<const api::StepDifference*> shown;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step)
        shown.push_back(&*step);
    std::ranges::stable_partition(shown, [](const api::StepDifference* step) { return isCause(*step); });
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
std::vector<TableFigure::Row> changeRows(const Comparison& comparison, const api::ModelDifference& difference,
                                         const Cards::ChangeOptions& options, bool brief)
{
    std::vector<TableFigure::Row> rows;
    for (const bool shapesModel : {true, false}) {
        for (const auto& step : difference.steps) {
            if (step.shapesModel != shapesModel || (!options.step.empty() && step.id != options.step))
                continue;
            const auto add = [&](const Mark& kind, const QString& name, const Json& before,
                                 const Json& after) {
                rows.push_back({{{.text = qs(step.step),
                                  .detail = shapesModel || brief ? QString() : Cards::tr("after training")},
                                 {.text = kind.text, .tone = kind.tone, .bold = true},
                                 {name},
                                 valueCell(before),
                                 valueCell(after)}});
                if (brief && options.chosen)
                    rows.back().chosen = std::bind_front(options.chosen, step.id);
            };
            const bool added = step.state == DifferenceState::Added;
            if (isInOneOnly(step))
                add({added ? Cards::tr("Added") : Cards::tr("Removed"), presenceMark(comparison, step).tone},
                    Cards::tr("step"), added ? Json() : Json(step.uses), added ? Json(step.uses) : Json());
            for (const auto& change : step.changes) {
                if (brief && isInOneOnly(step))
                    break;
                add(kindMark(change.kind), qs(change.name), change.before, change.after);
                for (const auto& line : brief ? Strings() : change.lines.value_or(Strings()))
                    rows.push_back({.code = qs(line)});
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
        comparison.difference(comparison.candidate), tr("The two pipelines"),
        [&](const api::ModelDifference& difference) {
            std::vector<OverlayFigure::Node> nodes;
            std::map<std::string, std::size_t> places;
            for (const api::StepDifference* shown : shownSteps(difference.steps)) {
                const api::StepDifference& step = *shown;
                const std::string& id = step.id;
                places[id] = nodes.size();
                nodes.push_back(
                    {bothNames(step), step.uses, step.baselineUses ? "→ " + qs(step.uses) : qs(step.uses),
                     changeMarksOf(comparison, step), isCause(step), step.state == DifferenceState::Removed,
                     options.chosen ? std::function<void()>(std::bind_front(options.chosen, id)) : nullptr,
                     id == options.step});
            }
            std::vector<OverlayFigure::Wire> wires;
            for (const auto& link : difference.links) {
                if (places.contains(link.from) && places.contains(link.to))
                    wires.push_back({places[link.from], places[link.to],
                                     link.in == api::LinkSides::Both        ? Tone::Muted
                                     : link.in == api::LinkSides::Candidate ? Tone::Good
                                                                            : Tone::Bad});
            }
            QString note = pairText(comparison) + ". " + qs(difference.summary);
            if (nodes.size() < difference.steps.size())
                note +=
                    ' ' + tr("%1 of the %2 steps are drawn.").arg(nodes.size()).arg(difference.steps.size());
            return Card{.note = note,
                        .figure = nodes.empty() ? nullptr : std::make_shared<OverlayFigure>(nodes, wires)};
        });
}

Card Cards::changes(const Comparison& comparison, const ChangeOptions& options)
{
    return whenAnswered(
        comparison.difference(comparison.candidate), tr("What changed"),
        [&](const api::ModelDifference& difference) {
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
        comparison.difference(comparison.candidate), tr("Why"), [&](const api::ModelDifference& difference) {
            auto rows = changeRows(comparison, difference, options, true);
            rows.resize(std::min(rows.size(), kMainChanges));
            return Card{.note = qs(difference.summary),
                        .figure = rows.empty()
                                      ? nullptr
                                      : std::make_shared<TableFigure>(changeColumns(comparison, 1.3), rows)};
        });
}

} // namespace trainyard
