#include "comparison/cards/cards.h"
#include "comparison/figures/curve_figure.h"

#include <set>

namespace trainyard {
namespace {

using Curve = CurveFigure::Curve;
using Stroke = CurveFigure::Stroke;

constexpr std::size_t kMostTrainingCharts = 3;
constexpr std::string_view kValidation = "validation_";

QPolygonF pointsOf(const Json& xs, const Json& ys)
{
    QPolygonF points;
    for (std::size_t index = 0; index < std::min(xs.size(), ys.size()); ++index)
        points << QPointF(numberOf(xs[index]), numberOf(ys[index]));
    return points;
}

Curve guide(QPointF from, QPointF to)
{
    return {.series = -1, .points = QPolygonF({from, to}), .stroke = Stroke::Dashes};
}

// A curve for each version that `pointsFor` gives points for, with that metric's value in the legend.
std::vector<Curve> curvesOf(const Comparison& comparison, Stroke stroke, const std::string& metric,
                            const std::function<QPolygonF(const Json&)>& pointsFor)
{
    std::vector<Curve> curves;
    for (std::size_t index = 0; index < comparison.count(); ++index) {
        const Json& version = comparison.version(index);
        const Json& value = member(member(version.at("metrics"), metric), "value");
        if (const QPolygonF points = pointsFor(version); !points.empty())
            curves.push_back({comparison.reference(index),
                              value.is_null() ? QString() : fixedText(numberOf(value), numberOf(value)),
                              static_cast<int>(index), points, stroke});
    }
    return curves;
}

QRectF extentOf(const std::vector<Curve>& curves)
{
    QPolygonF all;
    for (const auto& curve : curves)
        std::ranges::copy_if(curve.points, std::back_inserter(all),
                             [](QPointF point) { return std::isfinite(point.x() + point.y()); });
    return all.boundingRect();
}

Card chart(const QString& title, const QString& note, const CurveFigure::Axes& axes,
           std::vector<Curve> curves)
{
    return {title, note, std::make_shared<CurveFigure>(axes, std::move(curves))};
}

CardRow residualCards(const Comparison& comparison)
{
    const auto predictions = [](const Json& version) {
        const Json& residuals = member(version, "residuals");
        return pointsOf(member(residuals, "predicted"), member(residuals, "actual"));
    };
    auto agreement = curvesOf(comparison, Stroke::Dots, "r2", predictions);
    const QRectF extent = extentOf(agreement);
    agreement.push_back(guide({extent.left(), extent.left()}, {extent.right(), extent.right()}));

    auto residuals = curvesOf(comparison, Stroke::Dots, "rmse", [&](const Json& version) {
        QPolygonF points = predictions(version);
        for (QPointF& point : points)
            point.ry() -= point.x();
        return points;
    });
    residuals.push_back(guide({extent.left(), 0}, {extent.right(), 0}));

    auto histogram = curvesOf(comparison, Stroke::Line, "mae", [](const Json& version) {
        const Json& bins = member(member(version, "residuals"), "histogram");
        QPolygonF outline;
        for (std::size_t bin = 0; bin < member(bins, "rows").size(); ++bin) {
            for (const std::size_t edge : {bin, bin + 1})
                outline << QPointF(numberOf(bins.at("edges").at(edge)), numberOf(bins.at("rows")[bin]));
        }
        return outline;
    });
    return {chart(Cards::tr("Residuals"), Cards::tr("With each version's rmse."),
                  {Cards::tr("predicted"), Cards::tr("actual − predicted")}, residuals),
            chart(Cards::tr("Actual against predicted"), Cards::tr("With each version's r2."),
                  {Cards::tr("predicted"), Cards::tr("actual")}, agreement),
            chart(Cards::tr("Spread of the residuals"), Cards::tr("With each version's mae."),
                  {Cards::tr("actual − predicted"), Cards::tr("rows")}, histogram)};
}

// The charts that the training steps' metrics call for: a metric and its validation twin share one.
Strings trainingCharts(const std::vector<Json>& trainings)
{
    std::map<std::string, int> versionsWith;
    for (const auto& training : trainings) {
        std::set<std::string> own;
        for (const std::string name : member(training, "metrics"))
            own.insert(name.starts_with(kValidation) ? name.substr(kValidation.size()) : name);
        for (const auto& name : own)
            ++versionsWith[name];
    }
    // Trainyard's own steps also report their speed and the like.
    const bool allBuiltIn = std::ranges::all_of(trainings, [](const Json& training) {
        return training.is_null() || plainText(member(training, "uses")).starts_with("train.");
    });
    Strings names = keysOf(versionsWith);
    std::erase_if(names, [&](const std::string& name) { return allBuiltIn && name != "loss"; });
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) {
        return std::pair(name == "loss", versionsWith[name]);
    });
    names.resize(std::min(names.size(), kMostTrainingCharts));
    return names;
}

Card trainingCard(const Comparison& comparison, const std::vector<Json>& trainings, const std::string& name)
{
    // A round of boosting and a step of a network are not the same unit.
    std::set<Json> types;
    for (const auto& training : trainings) {
        if (!training.is_null())
            types.insert(training.at("uses"));
    }
    std::vector<Curve> curves;
    for (std::size_t index = 0; index < trainings.size(); ++index) {
        const Json& training = trainings[index];
        if (!contains(member(training, "metrics"), Json(name)))
            continue;
        const Json address = {{"run", training.at("run")}, {"step", training.at("step")}, {"name", name}};
        const Result<Json>* answer = comparison.fetch(
            {"POST", {"charts"}, {}, {{"curves", Json::array({address})}, {"columns", 120}}});
        if (!answer || !*answer)
            continue;
        const Json& line = (*answer)->at("curves").at(0);
        QPolygonF points = pointsOf(member(line, "x"), member(line, "mean"));
        if (points.empty())
            continue;
        const double last = points.back().x();
        for (QPointF& point : points)
            point.rx() *= types.size() > 1 && last > 0 ? 100 / last : 1;
        curves.push_back({comparison.reference(index), fixedText(points.back().y(), points.back().y()),
                          static_cast<int>(index), points});
    }
    if (curves.empty())
        return {};
    return chart(Cards::tr("Training: %1").arg(qs(name)), Cards::tr("With each version's last value."),
                 {.x = types.size() > 1 ? Cards::tr("% of the training") : Cards::tr("training step"),
                  .y = qs(name),
                  .height = 200},
                 curves);
}

Card overThresholds(const Comparison& comparison)
{
    auto curves = curvesOf(comparison, Stroke::Line, {}, [](const Json& version) {
        const Json& counts = member(version, "thresholds");
        QPolygonF points = pointsOf(member(counts, "threshold"), member(counts, "tp"));
        for (std::size_t index = 0; QPointF & point : points) {
            point.setY(
                2 * point.y() /
                (2 * point.y() + numberOf(counts.at("fp").at(index)) + numberOf(counts.at("fn").at(index))));
            ++index;
        }
        return points;
    });
    for (auto& curve : curves) {
        const QPointF best = *std::ranges::max_element(
            curve.points, {}, [](QPointF point) { return std::isnan(point.y()) ? -1 : point.y(); });
        curve.detail = QString::number(best.x(), 'f', 2);
    }
    return curves.empty()
               ? Card()
               : chart(Cards::tr("F1 by threshold"),
                       Cards::tr("With the threshold that is best on these rows."),
                       {.x = Cards::tr("threshold"), .y = "f1", .unitSquare = true, .height = 200}, curves);
}

} // namespace

CardRows Cards::curves(const Comparison& comparison, const std::string& label)
{
    if (comparison["task"] == "regression")
        return {residualCards(comparison)};
    const bool binary = comparison["task"] == "binary";
    const auto curvesFor = [&](const char* kind, Stroke stroke, const char* metric) {
        return curvesOf(comparison, stroke, binary ? metric : "", [&](const Json& version) {
            const Json& curve = member(member(member(version, "curves"), label), kind);
            return pointsOf(member(curve, "x"), member(curve, "y"));
        });
    };
    auto roc = curvesFor("roc", Stroke::Line, "roc_auc");
    if (roc.empty())
        return {{{tr("ROC, precision-recall and calibration"),
                  tr("These need probabilities, and none of the evaluations has any for this class.")}}};
    auto calibration = curvesFor("calibration", Stroke::LineAndDots, "");
    for (auto* curves : {&roc, &calibration})
        curves->insert(curves->begin(), guide({0, 0}, {1, 1}));
    const QString subject = tr("%1 is %2.").arg(textOf(comparison["target"]), qs(label));
    return {{chart(tr("ROC"), subject + ' ' + tr("Up and to the left is better."),
                   {tr("false positive rate"), tr("true positive rate"), true}, roc),
             chart(tr("Precision and recall"), tr("Up and to the right is better."),
                   {tr("recall"), tr("precision"), true}, curvesFor("pr", Stroke::Line, "pr_auc")),
             chart(tr("Calibration"), tr("On the diagonal, a probability means what it says."),
                   {tr("predicted probability"), tr("observed share"), true}, calibration)}};
}

CardRows Cards::training(const Comparison& comparison)
{
    std::vector<Json> trainings(comparison.count());
    for (std::size_t index = 1; index < comparison.count(); ++index) {
        const Result<Json>* difference = comparison.fetch(comparison.differenceCall(index));
        if (!difference || !*difference)
            return {{{tr("Training"), difference ? difference->error().what() : tr("Working it out…")}}};
        trainings[0] = (*difference)->at("baseline").at("training");
        trainings[index] = (*difference)->at("candidate").at("training");
    }
    CardRow cards;
    for (const auto& name : trainingCharts(trainings)) {
        for (const auto& variant : {name, std::string(kValidation) + name}) {
            if (Card card = trainingCard(comparison, trainings, variant); card.figure)
                cards.push_back(std::move(card));
        }
    }
    if (cards.empty())
        cards.push_back({tr("Training"), tr("This workspace has no training curves of these versions.")});
    if (Card card = overThresholds(comparison); card.figure)
        cards.push_back(std::move(card));
    CardRows rows;
    for (std::size_t card = 0; card < cards.size(); ++card) {
        if (card % (cards.size() == 4 ? 2 : 3) == 0)
            rows.emplace_back();
        rows.back().push_back(cards[card]);
    }
    return rows;
}

} // namespace trainyard
