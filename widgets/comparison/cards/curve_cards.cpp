#include "comparison/cards/cards.h"
#include "comparison/figures/curve_figure.h"
#include "contract/charts.h"

#include "contract/training_steps.h"
#include <set>

namespace trainyard {
namespace {

using Curve = CurveFigure::Curve;
using Stroke = CurveFigure::Stroke;
using Trainings = std::vector<std::optional<api::ModelTraining>>; // by version

constexpr std::size_t kMostTrainingCharts = 3;
constexpr std::string_view kValidation = "validation_";

template <typename Xs, typename Ys>
QPolygonF pointsOf(const Xs& xs, const Ys& ys)
{
    QPolygonF points;
    for (std::size_t index = 0; index < std::min(xs.size(), ys.size()); ++index)
        points << QPointF(xs[index], static_cast<double>(ys[index]));
    return points;
}

Curve guide(QPointF from, QPointF to)
{
    return {.series = -1, .points = QPolygonF({from, to}), .stroke = Stroke::Dashes};
}

// A curve for each version that `pointsFor` gives points for, with that metric's value in the legend.
std::vector<Curve> curvesOf(const Comparison& comparison, Stroke stroke, const std::string& metric,
                            const std::function<QPolygonF(const api::ComparedVersion&)>& pointsFor)
{
    std::vector<Curve> curves;
    for (std::size_t index = 0; index < comparison.count(); ++index) {
        const api::ComparedVersion& version = comparison.version(index);
        const auto score = version.metrics.find(metric);
        if (const QPolygonF points = pointsFor(version); !points.empty())
            curves.push_back({comparison.reference(index),
                              score == version.metrics.end()
                                  ? QString()
                                  : fixedText(score->second.value, score->second.value),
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
    const auto predictions = [](const api::ComparedVersion& version) {
        return version.residuals ? pointsOf(version.residuals->predicted, version.residuals->actual)
                                 : QPolygonF();
    };
    auto agreement = curvesOf(comparison, Stroke::Dots, "r2", predictions);
    const QRectF extent = extentOf(agreement);
    agreement.push_back(guide({extent.left(), extent.left()}, {extent.right(), extent.right()}));

    auto residuals = curvesOf(comparison, Stroke::Dots, "rmse", [&](const api::ComparedVersion& version) {
        QPolygonF points = predictions(version);
        for (QPointF& point : points)
            point.ry() -= point.x();
        return points;
    });
    residuals.push_back(guide({extent.left(), 0}, {extent.right(), 0}));

    auto histogram = curvesOf(comparison, Stroke::Line, "mae", [](const api::ComparedVersion& version) {
        const api::ResidualHistogram bins =
            version.residuals ? version.residuals->histogram : api::ResidualHistogram();
        QPolygonF outline;
        for (std::size_t bin = 0; bin < bins.rows.size(); ++bin) {
            for (const std::size_t edge : {bin, bin + 1})
                outline << QPointF(bins.edges.at(edge), static_cast<double>(bins.rows[bin]));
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
Strings trainingCharts(const Trainings& trainings)
{
    std::map<std::string, int> versionsWith;
    for (const auto& training : trainings) {
        std::set<std::string> own;
        for (const std::string& name : training ? training->metrics : Strings())
            own.insert(name.starts_with(kValidation) ? name.substr(kValidation.size()) : name);
        for (const auto& name : own)
            ++versionsWith[name];
    }
    // Trainyard's own steps also report their speed and the like.
    const bool allBuiltIn = std::ranges::all_of(
        trainings, [](const auto& training) { return !training || isBuiltInTrainer(training->uses); });
    Strings names = keysOf(versionsWith);
    std::erase_if(names, [&](const std::string& name) { return allBuiltIn && name != "loss"; });
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) {
        return std::pair(name == "loss", versionsWith[name]);
    });
    names.resize(std::min(names.size(), kMostTrainingCharts));
    return names;
}

Card trainingCard(const Comparison& comparison, const Trainings& trainings, const std::string& name)
{
    // A round of boosting and a step of a network are not the same unit.
    std::set<std::string> types;
    for (const auto& training : trainings) {
        if (training)
            types.insert(training->uses);
    }
    std::vector<Curve> curves;
    for (std::size_t index = 0; index < trainings.size(); ++index) {
        const auto& training = trainings[index];
        if (!training || !contains(training->metrics, name))
            continue;
        api::ChartRequest request{.columns = 120};
        request.curves.push_back({training->run, training->step, name});
        const Result<api::ChartData>* answer = comparison.details->fetch(api::drawChart, {request});
        if (!answer || !*answer)
            continue;
        const api::ChartCurve& line = (*answer)->curves.at(0);
        QPolygonF points = pointsOf(line.x, line.mean);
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
    auto curves = curvesOf(comparison, Stroke::Line, {}, [](const api::ComparedVersion& version) {
        if (!version.thresholds)
            return QPolygonF();
        const api::ThresholdCounts& counts = *version.thresholds;
        QPolygonF points = pointsOf(counts.threshold, counts.tp);
        for (std::size_t index = 0; QPointF & point : points) {
            const auto mistakes = static_cast<double>(counts.fp.at(index) + counts.fn.at(index));
            point.setY(2 * point.y() / (2 * point.y() + mistakes));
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
    if (comparison->task == api::ComparedTask::Language)
        return {};
    if (comparison->task == api::ComparedTask::Regression)
        return {residualCards(comparison)};
    const bool binary = comparison->task == api::ComparedTask::Binary;
    const auto curvesFor = [&](api::ClassCurve api::ClassCurves::* kind, Stroke stroke, const char* metric) {
        return curvesOf(comparison, stroke, binary ? metric : "", [&](const api::ComparedVersion& version) {
            if (!version.curves || !version.curves->contains(label))
                return QPolygonF();
            const api::ClassCurve& curve = version.curves->at(label).*kind;
            return pointsOf(curve.x, curve.y);
        });
    };
    auto roc = curvesFor(&api::ClassCurves::roc, Stroke::Line, "roc_auc");
    if (roc.empty())
        return {{{tr("ROC, precision-recall and calibration"),
                  tr("These need probabilities, and none of the evaluations has any for this class.")}}};
    auto calibration = curvesFor(&api::ClassCurves::calibration, Stroke::LineAndDots, "");
    for (auto* curves : {&roc, &calibration})
        curves->insert(curves->begin(), guide({0, 0}, {1, 1}));
    const QString subject = tr("%1 is %2.").arg(qs(comparison->target), qs(label));
    return {{chart(tr("ROC"), subject + ' ' + tr("Up and to the left is better."),
                   {tr("false positive rate"), tr("true positive rate"), true}, roc),
             chart(tr("Precision and recall"), tr("Up and to the right is better."),
                   {tr("recall"), tr("precision"), true},
                   curvesFor(&api::ClassCurves::pr, Stroke::Line, "pr_auc")),
             chart(tr("Calibration"), tr("On the diagonal, a probability means what it says."),
                   {tr("predicted probability"), tr("observed share"), true}, calibration)}};
}

CardRows Cards::training(const Comparison& comparison)
{
    Trainings trainings(comparison.count());
    for (std::size_t index = comparison.isAlone() ? 0 : 1; index < comparison.count(); ++index) {
        const Result<api::ModelDifference>* difference = comparison.difference(index);
        if (!difference || !*difference)
            return {{{tr("Training"), difference ? difference->error().what() : tr("Working it out…")}}};
        trainings[0] = (*difference)->baseline.training;
        trainings[index] = (*difference)->candidate.training;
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
