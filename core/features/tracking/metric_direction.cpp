#include "features/tracking/metric_direction.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

// Finds any of them as whole words, or with a number behind, in a name whose words have spaces between them.
QRegularExpression anyOfWords(const char* alternatives)
{
    return QRegularExpression(QStringLiteral(R"(\b(%1)\d*\b)").arg(alternatives));
}

QString spacedWords(const std::string& metric)
{
    // Not inside such as mIoU or mAP.
    static const QRegularExpression separator(QStringLiteral("[^A-Za-z0-9]+|(?<=[a-z]{2})(?=[A-Z])"));
    return QString::fromStdString(metric).replace(separator, " ").toLower();
}

} // namespace

Better builtInDirection(const std::string& metric)
{
    static const auto losses = anyOfWords(R"(\w*loss|errors?|err)");
    static const auto lower = anyOfWords(
        "n?r?msl?e|rms|n?mae|medae|[sw]?mape|wape|mase|rmsse|crps|pinball|deviance|[wce]er|[em]ce|brier|nll|"
        "b?ce|"
        "cross "
        "?entropy|perplexity|ppl|bp[bcd]|kld?|divergence|[fk]id|lpips|l1|l2|fpr|fnr|regret|latency|time|"
        "runtime|seconds|duration|cost");
    static const auto higher =
        anyOfWords("acc|accuracy|precision|recall|sensitivity|specificity|f1|fbeta|auc|auroc|auprc|m?ap|mar|"
                   "m?iou|dice|jaccard|"
                   "mcc|matthews|kappa|r2|explained "
                   "variance|pearsonr?|spearmanr?|(sacre)?bleu|rouge(l|lsum)?|meteor|chrf|"
                   "exact match|ndcg|mrr|psnr|ssim|silhouette|likelihood|rewards?|throughput|per second");
    static const QRegularExpression plainScore(
        QStringLiteral(R"(^((train|training|val|valid|validation|test|eval|cv|best|mean) )*score$)"));
    // Such as loss_scale or accuracy_std, which are about a metric and are not one.
    static const auto derived = anyOfWords(
        "std|stddev|stderr|var|scale|weight|coef|gap|diff|delta|drop|gain|reduction|improvement|ratio|to");
    // As scikit-learn's scorers are, so that more is always better.
    static const auto negated = anyOfWords("neg (log|mean|median|root|max|brier)|negative log");
    static const auto negative = anyOfWords("neg|negative|minus");

    const QString words = spacedWords(metric);
    const auto has = [&](const QRegularExpression& pattern) { return pattern.match(words).hasMatch(); };
    const bool down = has(losses) || has(lower);
    const bool up = !has(losses) && (has(higher) || has(plainScore));
    if (down == up || has(derived) || has(negative) != has(negated))
        return Better::Unknown;
    return down != has(negated) ? Better::Lower : Better::Higher;
}

} // namespace trainyard
