#include "features/tracking/printed_metrics.h"

#include "protocol/readings.h"

#include <QRegularExpression>

#include <algorithm>

namespace trainyard {

MetricBatch PrintedMetrics::read(std::string_view text, const std::function<double(std::size_t)>& timeAt)
{
    constexpr std::size_t kLongestLine = 2000;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        const std::string_view line = text.substr(start, end - start);
        start = end + 1;
        if (line.size() > kLongestLine || line.empty())
            continue;
        readLine(QString::fromUtf8(QByteArrayView(line)).toLower(), timeAt(end));
        if (m_held && !m_held->isKeras && text.substr(end).starts_with('\n'))
            release();
    }
    m_batch.dialect = MetricBatch::Dialect::Printed;
    return std::exchange(m_batch, {});
}

MetricBatch PrintedMetrics::finish()
{
    releaseDictionary();
    release();
    return read({}, {});
}

void PrintedMetrics::readLine(QString text, double time)
{
    static const QRegularExpression terminalCodes(QStringLiteral(R"(\x1b\[[0-9;?]*[a-z]|\x08)"));
    text.remove(terminalCodes);
    const bool followsWipe = std::exchange(m_wasBarWiped, text.trimmed().isEmpty());
    if (readKerasBar(text, time))
        return;
    text = readTqdmBar(text, time).trimmed();
    PrintedLine line = text.isEmpty() ? PrintedLine() : parsePrintedLine(text, false);
    if (line.values.empty() && !line.epoch)
        return;
    releaseDictionary();
    release();
    if (line.values.empty()) {
        m_epoch = line.epoch;
        m_isEpochOpen = true;
        return;
    }
    static const QRegularExpression ofTrainer(
        QStringLiteral("'(?:learning_rate|eval_runtime|train_runtime)'"));
    if (text.startsWith('{') && !line.step && (m_barStep || text.contains(ofTrainer))) {
        line.step = m_barStep;
        line.epoch.reset();
        if (m_barStep && followsWipe) {
            m_dictionary = Held{std::move(line), time};
            return;
        }
    }
    add(line, time);
}

// As in Keras's own history, an epoch gives one point: that of its full bar.
bool PrintedMetrics::readKerasBar(const QString& text, double time)
{
    static const QRegularExpression bar(QStringLiteral(
        R"(^\s*(\d{1,15})/(\d{1,15}|unknown) +(?:\x{2501}+|\[[=>.]+\]|-(?= \d+m?s )|(?=\d+s ))(.*)$)"));
    const auto match = bar.match(text);
    if (!match.hasMatch())
        return false;
    const std::int64_t batches = match.captured(2).toLongLong();
    const bool isFull = match.captured(1) == match.captured(2);
    if (m_held && (!m_held->isKeras || !isFull || m_held->line.stepsInAll != batches))
        release();
    PrintedLine line{isFull ? parsePrintedLine(match.captured(3), true).values : PrintedLine().values};
    if (line.values.empty())
        return true;
    line.stepsInAll = batches;
    if (m_isEpochOpen) {
        line.epoch = m_epoch;
    } else {
        for (auto& value : line.values)
            value.first.insert(0, "evaluate_");
    }
    // The full bar is drawn again after validation.
    const bool isLast = !m_isEpochOpen || std::ranges::any_of(line.values, [](const auto& value) {
        return value.first.starts_with("val_");
    });
    m_held = Held{std::move(line), time, true};
    if (isLast)
        release();
    return true;
}

QString PrintedMetrics::readTqdmBar(const QString& text, double time)
{
    static const QRegularExpression bar(QStringLiteral(
        R"((?|\d+%\|[^|]*\| *(\d{1,15})/(\d{1,15})|(?<!\S)(\d{1,15})()[a-z]+) \[[\d:]+(?:<[\d:?]+)?, [^,\]]*([^\]]*)\])"));
    const auto match = bar.match(text);
    if (!match.hasMatch())
        return text;
    const std::int64_t step = match.captured(1).toLongLong();
    const std::int64_t steps = match.captured(2).toLongLong();
    const QString title = text.left(match.capturedStart()).trimmed();
    // A further bar without a title is that of an evaluation.
    if (title.isEmpty() &&
        (steps == m_barSteps || (m_series.empty() && m_barStep.value_or(0) >= m_barSteps))) {
        m_barStep = step;
        m_barSteps = steps;
        releaseDictionary();
    }
    if (PrintedLine line = parsePrintedLine(title + " | " + match.captured(3), true); !line.values.empty()) {
        if (!line.step) {
            line.step = step;
            line.stepsInAll = steps;
        }
        if (m_held && (m_held->line.step != line.step || m_held->line.epoch != line.epoch))
            release();
        m_held = Held{std::move(line), time};
    }
    return text.mid(match.capturedEnd());
}

void PrintedMetrics::release()
{
    if (const auto held = std::exchange(m_held, std::nullopt)) {
        add(held->line, held->time, true);
        m_isEpochOpen = m_isEpochOpen && !held->isKeras;
    }
}

void PrintedMetrics::releaseDictionary()
{
    if (auto held = std::exchange(m_dictionary, std::nullopt)) {
        held->line.step = m_barStep;
        add(held->line, held->time);
    }
}

void PrintedMetrics::add(const PrintedLine& line, double time, bool mayRepeat)
{
    constexpr std::size_t kMostSeries = 100;
    for (const auto& [name, value] : line.values) {
        if (isReadingName(name) || name.size() > kMaxMetricNameBytes ||
            (m_series.size() >= kMostSeries && !m_series.contains(name)))
            continue;
        Series& series = m_series[name];
        const MetricPoint point{stepOf(series, line), time, value};
        if (!mayRepeat || point.step != series.last.step || point.value != series.last.value)
            m_batch.add(name, point);
        series.last = point;
    }
}

std::int64_t PrintedMetrics::stepOf(Series& series, const PrintedLine& line)
{
    const std::optional<std::int64_t> epoch = line.epoch ? line.epoch : m_epoch;
    if (!line.step) {
        // Where there are steps, an epoch's result goes at its last one, so that the curves share their axis.
        if (line.epoch && !m_lastStep)
            return *line.epoch;
        return std::max(m_lastStep.value_or(epoch.value_or(0)), series.last.step + 1);
    }
    const std::int64_t step = *line.step;
    if (step < series.counted || (step == series.counted && epoch != series.epoch))
        series.earlier += std::max(series.countedInAll, series.counted + (series.countsFromZero ? 1 : 0));
    series.countsFromZero = series.countsFromZero || step == 0;
    series.counted = step;
    series.countedInAll = line.stepsInAll;
    series.epoch = epoch;
    m_lastStep = series.earlier + step;
    return series.earlier + step;
}

} // namespace trainyard
