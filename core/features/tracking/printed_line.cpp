#include "features/tracking/printed_line.h"

#include <QRegularExpression>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace trainyard {
namespace {

const QString kSplitWords =
    QStringLiteral("training|train|validation|valid|val|testing|test|evaluation|eval|dev");

// Finds any of them as a word of a name, such as `loss` in val_loss or `acc` in acc@5.
QRegularExpression wordInName(const QString& words)
{
    return QRegularExpression(QStringLiteral("(?<![a-z])(?:%1)(?![a-z])").arg(words));
}

enum class Evidence : std::uint8_t {
    Bookkeeping, // a time, a size or a setting
    None,
    Companion, // often printed beside a metric
    Weak,      // a metric only beside a step
    Strong,
};

const QString kStrongWords = QStringLiteral(
    "[a-z]*loss|acc|accuracy|auc|auroc|f1|recall|ppl|perplexity|r?mse|mae|mape|r2|bleu|rouge[a-z]*|m?iou|"
    "dice|wer|cer|psnr|ssim|nll|elbo|top-?[15]|ndcg|mrr|bpc");
const QString kWeakWords =
    QStringLiteral("m?error|err|score|rewards?|return|cost|map|precision|l1|l2|kl|fid");

Evidence evidenceOf(const QString& name)
{
    // These outweigh a metric's word, as in loss_scale.
    static const auto setting =
        wordInName("time|runtime|elapsed|eta|took|duration|sec|seconds?|ms|v_num|pid|port|seed|size|bytes|"
                   "version|id|code|"
                   "packets?|flos|weight|coef|threshold|target|lambda|factor|patience|scale");
    // These do not, as in epoch_loss.
    static const auto count =
        wordInName("epochs?|steps?|iters?|batch(?:es)?|samples|gpus?|device|rank|line|fold|trial");
    static const auto strong = wordInName(kStrongWords);
    static const auto weak = wordInName(kWeakWords);
    static const auto companion = wordInName("lr|learning_rate|grad_norm");
    if (name.contains(setting))
        return Evidence::Bookkeeping;
    return name.contains(strong)      ? Evidence::Strong
           : name.contains(weak)      ? Evidence::Weak
           : name.contains(companion) ? Evidence::Companion
           : name.contains(count)     ? Evidence::Bookkeeping
                                      : Evidence::None;
}

// Takes the pattern's last match out of the text.
QRegularExpressionMatch takeMatch(QString& text, const QRegularExpression& pattern)
{
    QRegularExpressionMatch last;
    for (auto matches = pattern.globalMatch(text); matches.hasNext();)
        last = matches.next();
    if (last.hasMatch())
        text.replace(last.capturedStart(), last.capturedLength(), QStringLiteral(" | "));
    return last;
}

void dropDecoration(QString& text)
{
    static const QRegularExpression logger(
        QStringLiteral(R"(^.{0,80}?\b(?:info|debug)\b(?::[\w.]+:|[\s\]:|-]+(?:[\w.:]+ - )?))"));
    static const QRegularExpression noise(QStringLiteral(
        R"(\d{2,4}[-/]\d\d[-/]\d{2,4}t?|\d+:\d\d:\d\d(?:[.,]\d+)?z?|, (?:device|grad_fn|dtype)=[^,)]*|)"
        R"(\btensor\(|\bnp\.float\d+\(|\[rank ?\d+\]|'s\b)"));
    text.remove(logger).remove(noise);
}

// Returns whether the line has any.
bool takeCounters(QString& text, PrintedLine& line)
{
    static const QString count = QStringLiteral(
        R"(['"]?\s*[:=#]?\s*['"\[]?\s*(\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15})(\.\d+)?(?:\s*(?:/|of)\s*(\d{1,15}))?(?![\w%])\]?)");
    static const QRegularExpression epoch(QStringLiteral(R"((?<![\w/])(?:epoch|ep))") + count);
    static const QRegularExpression step(
        QStringLiteral(R"((?<![\w/])(?:global[ _]step|step|iteration|iter|update|episode|round))") + count);
    static const QRegularExpression batch(QStringLiteral(R"((?<![\w/])batch)") + count);
    // [ 640/60000 (1%)], 200/2928 batches, [1, 2000] and [10].
    static const QRegularExpression bare(QStringLiteral(
        R"((?|\[\s*(\d{1,15})()\s*/\s*(\d{1,15})[^\]a-z]*\]|\b(\d{1,15})()/\s*(\d{1,15}) batches|)"
        R"(^\s*\[(?:\d+,)?\s*(\d{1,15})\]))"));
    const auto numberOf = [](const QRegularExpressionMatch& match) {
        return static_cast<std::int64_t>(match.captured(1).remove(',').toLongLong());
    };
    const auto ofEpoch = takeMatch(text, epoch);
    // A Trainer's epoch is a fraction, which counts nothing.
    if (ofEpoch.hasMatch() && ofEpoch.capturedLength(2) == 0)
        line.epoch = numberOf(ofEpoch);
    for (const auto* pattern : {&step, &batch, &bare}) {
        if (const auto match = takeMatch(text, *pattern); match.hasMatch() && !line.step) {
            line.step = numberOf(match);
            line.stepsInAll = match.captured(3).toLongLong();
        }
    }
    return ofEpoch.hasMatch() || line.step;
}

struct PrintedPair {
    QString name;
    QString split; // if it stands as a word before the name
    double value = 0;
    Evidence evidence = Evidence::None;
    bool isWhole = false;
};

struct PrintedPairs {
    std::vector<PrintedPair> pairs;
    QString before; // the other words, up to the first metric
    QString after;
};

PrintedPairs pairsIn(const QString& text)
{
    static const QRegularExpression pattern(
        QStringLiteral(R"((?<![\w/.@-])((?:(?:(%1)|avg|average|mean|total|best|running|grad|learning) +)*))")
            .arg(kSplitWords) +
        QStringLiteral(R"(([a-z][\w/.@-]{0,60})['"]?(\s*[:=]\s*|\s+)['"]?)"
                       R"(((?>[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?|[-+]?(?:nan|inf)\b)))"
                       R"((?![.:-]\d)(?:/(\d+))?(%)?([a-z][a-z/]*| (?:[kmg]i?b|ms|s|secs?|seconds)\b)?)"));
    PrintedPairs found;
    qsizetype end = 0;
    bool hasMetric = false;
    for (auto matches = pattern.globalMatch(text); matches.hasNext();) {
        const auto match = matches.next();
        PrintedPair pair{(match.captured(1) + match.captured(3)).simplified().replace(' ', '_'),
                         match.captured(2)};
        pair.evidence = match.capturedLength(8) > 0 ? Evidence::Bookkeeping : evidenceOf(pair.name);
        // Any word may stand before a number.
        if (pair.evidence == Evidence::None && match.captured(4).trimmed().isEmpty())
            continue;
        const std::string number = match.captured(5).toStdString();
        std::from_chars(number.data() + (number.starts_with('+') ? 1 : 0), number.data() + number.size(),
                        pair.value);
        if (match.capturedLength(6) > 0)
            pair.value /= match.captured(6).toDouble();
        pair.isWhole = number.find_first_not_of("+-0123456789") == std::string::npos &&
                       match.capturedLength(6) + match.capturedLength(7) == 0;
        (hasMetric ? found.after : found.before) += text.mid(end, match.capturedStart() - end) + ' ';
        end = match.capturedEnd();
        hasMetric = hasMetric || pair.evidence >= Evidence::Weak;
        found.pairs.push_back(std::move(pair));
    }
    (hasMetric ? found.after : found.before) += text.mid(end);
    return found;
}

qsizetype strayWordsIn(QString text)
{
    static const auto filler = wordInName(
        kSplitWords + "|valid_\\d+|set|results?|metrics?|final|average|avg|on|the|at|end|of|epoch|batch");
    static const QRegularExpression word(QStringLiteral(R"([\p{L}_][\p{L}\w]*|\*(?= *[\d(]))"));
    qsizetype count = 0;
    for (auto matches = word.globalMatch(text.remove(filler)); matches.hasNext(); matches.next())
        ++count;
    return count;
}

bool looksLikeReport(const PrintedPairs& found, bool hasCounter, bool isProgressBar)
{
    // Such a line tells of something else, and at most repeats a metric.
    static const auto otherNews = wordInName(
        "warn(?:ing)?|[a-z]*error(?!: *$)|exception|failed|sav(?:e|ed|ing)|load(?:ed|ing)?|resum[a-z]+|"
        "restor[a-z]+|checkpoint|best|stopping|expected|packets?|assert|namespace|config[a-z]*|args|wandb|"
        "trainyard");
    const auto isMetric = [&](const PrintedPair& pair) {
        return pair.evidence == Evidence::Strong
                   ? hasCounter || !pair.isWhole
                   : pair.evidence == Evidence::Weak && hasCounter && !pair.isWhole;
    };
    if (!std::ranges::any_of(found.pairs, isMetric))
        return false;
    if (isProgressBar)
        return true;
    constexpr qsizetype kMostStrayWords = 3;
    const qsizetype stray = strayWordsIn(found.before + found.after);
    return !found.before.contains(otherNews) &&
           (hasCounter
                ? stray <= kMostStrayWords
                : stray + std::ranges::count(found.pairs, Evidence::None, &PrintedPair::evidence) == 0);
}

} // namespace

PrintedLine parsePrintedLine(QString text, bool isProgressBar)
{
    static const auto anySplit = wordInName(kSplitWords);
    static const auto heldOut =
        wordInName("validation|validating|valid(?:_\\d+)?|val|testing|test|evaluation|evaluating|eval|dev");
    static const auto worthReading = wordInName(kStrongWords + '|' + kWeakWords + "|epoch");
    PrintedLine line;
    if (!text.contains(worthReading))
        return line;
    dropDecoration(text);
    const bool hasCounter = takeCounters(text, line) || isProgressBar;
    const PrintedPairs found = pairsIn(text);
    if (!looksLikeReport(found, hasCounter, isProgressBar))
        return {.epoch = found.pairs.empty() && strayWordsIn(found.before) == 0 ? line.epoch : std::nullopt};
    // In "val loss: 0.3 acc: 0.9", and after "Test set:", the accuracy is of that split too.
    QString split = heldOut.match(found.before).captured();
    for (const auto& pair : found.pairs) {
        split = pair.split.isEmpty() ? split : pair.split;
        const bool takesSplit =
            pair.evidence >= Evidence::Weak && !split.isEmpty() && !pair.name.contains(anySplit);
        std::string name = (takesSplit ? split + '_' + pair.name : pair.name).toStdString();
        if (pair.evidence != Evidence::Bookkeeping &&
            std::ranges::none_of(line.values, [&](const auto& value) { return value.first == name; }))
            line.values.emplace_back(std::move(name), pair.value);
    }
    return line;
}

} // namespace trainyard
