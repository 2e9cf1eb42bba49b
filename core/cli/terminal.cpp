#include "cli/terminal.h"

#include "client/run_requests.h"

#include <QDateTime>

#include <unistd.h>

namespace trainyard {

void printLine(std::string_view text, std::FILE* stream)
{
    if (text.empty())
        return;
    std::fwrite(text.data(), 1, text.size(), stream);
    if (!text.ends_with('\n'))
        std::fputc('\n', stream);
    std::fflush(stream);
}

bool isTerminal(std::FILE* stream)
{
    return ::isatty(::fileno(stream)) != 0 && environmentValue("TERM") != "dumb";
}

std::size_t displayWidth(std::string_view text)
{
    std::size_t width = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\x1b')
            i = std::min(text.find('m', i), text.size());
        else if ((static_cast<unsigned char>(text[i]) & 0xC0U) != 0x80U)
            ++width;
    }
    return width;
}

std::string alignedRows(const std::vector<Strings>& rows)
{
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], displayWidth(row[column]));
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            text.append(row[column]).append(widths[column] - displayWidth(row[column]) + 2, ' ');
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::vector<Strings> checkRows(const std::vector<api::SetupCheck>& checks)
{
    std::vector<Strings> rows;
    rows.reserve(checks.size());
    for (const auto& check : checks)
        rows.push_back({check.name, check.ok ? "ok" : "FAILED", check.detail});
    return rows;
}

std::string stateLabel(const std::string& state, std::FILE* stream)
{
    static const std::map<std::string, int> colours = {
        {"running", 34}, {"succeeded", 32}, {"cached", 36}, {"failed", 31}, {"rejected", 33}};
    if (!isTerminal(stream) || !environmentValue("NO_COLOR").empty())
        return state;
    return phrase("\x1b[%1m%2\x1b[0m", colours.contains(state) ? colours.at(state) : 2, state);
}

std::string stateLabel(State state, std::FILE* stream)
{
    return stateLabel(stateName(state), stream);
}

std::string timeText(double time)
{
    return QDateTime::fromSecsSinceEpoch(static_cast<qint64>(time))
        .toString("yyyy-MM-dd HH:mm:ss")
        .toStdString();
}

std::string elapsedText(std::optional<double> seconds)
{
    return seconds ? durationText(*seconds) : "";
}

std::string elapsedText(const api::Step& step)
{
    return elapsedText(elapsedSeconds(step));
}

std::string elapsedText(const api::Run& run)
{
    return elapsedText(elapsedSeconds(run));
}

std::string metricsText(const api::Metrics& metrics)
{
    constexpr std::size_t kMostShown = 8;
    Strings parts;
    for (const auto& [name, value] : metrics) {
        // These make sense only over time and beside the other ranks'.
        if (name.starts_with("timeline/") || name.starts_with("traffic/"))
            continue;
        if (parts.size() == kMostShown)
            return join(parts, "  ") + "  …";
        parts.push_back(phrase("%1 %2", name, roundedText(value, 4)));
    }
    return join(parts, "  ");
}

} // namespace trainyard
