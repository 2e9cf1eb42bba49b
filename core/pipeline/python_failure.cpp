#include "pipeline/python_failure.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

// Returns the longest of the names that the frame's path ends with.
std::string ownFileAt(const std::string& path, const Strings& ownFiles)
{
    std::string found;
    if (path.find("/lib/python") != std::string::npos || path.find("/site-packages/") != std::string::npos)
        return found;
    for (const auto& name : ownFiles) {
        if ((path == name || path.ends_with("/" + name)) && name.size() > found.size())
            found = name;
    }
    return found;
}

} // namespace

std::optional<PythonFailure> PythonFailure::inLog(std::string_view log, const Strings& ownFiles)
{
    // A traceback that more lines follow was handled, and is not why the program ended.
    constexpr int kMostLinesAfter = 20;
    static const QRegularExpression rankMark(R"(^\[rank\d+\]: )");
    static const QRegularExpression frameLine(R"re(^  File "(.+)", line (\d+))re");
    static const QRegularExpression exceptionLine(R"(^(?:[\w<>]+\.)*([A-Z_]\w*(?:: .*)?):?\s*$)");
    std::optional<PythonFailure> last;
    std::optional<PythonFailure> open;
    int linesAfter = 0;
    for (const auto& written : split(log, '\n')) {
        const QString text = QString::fromStdString(written).remove(rankMark);
        ++linesAfter;
        if (const auto frame = frameLine.match(text); frame.hasMatch()) {
            if (const std::string own = ownFileAt(frame.captured(1).toStdString(), ownFiles); !own.empty())
                open = {{}, own, frame.captured(2).toInt()};
            else if (!open)
                open = PythonFailure{};
        } else if (open && !text.startsWith(' ')) {
            if (const auto raised = exceptionLine.match(text); raised.hasMatch()) {
                last = {shortened(trimmed(raised.captured(1).toStdString()), 300), open->file, open->line};
                linesAfter = 0;
            }
            open.reset();
        }
    }
    return linesAfter <= kMostLinesAfter ? last : std::nullopt;
}

std::optional<PythonFailure> PythonFailure::inReason(const std::string& reason)
{
    static const QRegularExpression ending(R"(exited with code 1: (.*) \((.+?), line (\d+)\)$)");
    const auto match = ending.match(QString::fromStdString(reason));
    if (!match.hasMatch())
        return std::nullopt;
    return PythonFailure{match.captured(1).toStdString(), match.captured(2).toStdString(),
                         match.captured(3).toInt()};
}

std::string PythonFailure::text() const
{
    return file.empty() ? exception : phrase("%1 (%2, line %3)", exception, file, line);
}

} // namespace trainyard
