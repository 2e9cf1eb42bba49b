#include "features/comparison/line_difference.h"

#include <algorithm>
#include <span>

namespace trainyard {
namespace {

constexpr std::size_t kMostPairs = 4'000'000;
constexpr std::size_t kMostLines = 200;
constexpr std::size_t kLongestLine = 200;

using Lines = std::span<const std::string>;

Strings linesOf(std::string_view text)
{
    if (text.ends_with('\n'))
        text.remove_suffix(1);
    return text.empty() ? Strings() : split(text, '\n');
}

void append(Strings& script, const char* mark, Lines lines)
{
    for (const auto& line : lines)
        script.push_back(mark + shortened(replaced(replaced(line, "\r", ""), "\t", "    "), kLongestLine));
}

// Keeps a longest common subsequence. Beyond kMostPairs, everything counts as replaced.
void appendEdits(Strings& script, Lines before, Lines after)
{
    std::size_t i = 0;
    std::size_t j = 0;
    if (before.size() * after.size() <= kMostPairs) {
        std::vector common(before.size() + 1, std::vector<std::uint16_t>(after.size() + 1));
        for (std::size_t a = before.size(); a-- > 0;) {
            for (std::size_t b = after.size(); b-- > 0;)
                common[a][b] = before[a] == after[b] ? static_cast<std::uint16_t>(common[a + 1][b + 1] + 1)
                                                     : std::max(common[a + 1][b], common[a][b + 1]);
        }
        while (i < before.size() && j < after.size()) {
            if (before[i] == after[j]) {
                append(script, "  ", before.subspan(i++, 1));
                ++j;
            } else if (common[i + 1][j] >= common[i][j + 1]) {
                append(script, "- ", before.subspan(i++, 1));
            } else {
                append(script, "+ ", after.subspan(j++, 1));
            }
        }
    }
    append(script, "- ", before.subspan(i));
    append(script, "+ ", after.subspan(j));
}

Strings nearEdits(const Strings& script)
{
    const auto isEdit = [&](std::size_t line) { return line < script.size() && script[line][0] != ' '; };
    Strings shown;
    for (std::size_t line = 0, next = 0; line < script.size(); ++line) {
        if (!isEdit(line) && !isEdit(line - 1) && !isEdit(line + 1))
            continue;
        if (shown.size() >= kMostLines || (!shown.empty() && line != next))
            shown.emplace_back("…");
        if (shown.size() > kMostLines)
            break;
        shown.push_back(script[line]);
        next = line + 1;
    }
    return shown;
}

} // namespace

Strings lineDifference(std::string_view before, std::string_view after)
{
    const Strings old = linesOf(before);
    const Strings current = linesOf(after);
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(old, current).in1 - old.begin());
    const Lines oldRest = Lines(old).subspan(head);
    const Lines currentRest = Lines(current).subspan(head);
    const auto tail = static_cast<std::size_t>(
        std::mismatch(oldRest.rbegin(), oldRest.rend(), currentRest.rbegin(), currentRest.rend()).first -
        oldRest.rbegin());

    Strings script;
    append(script, "  ", Lines(old).first(head));
    appendEdits(script, oldRest.first(oldRest.size() - tail), currentRest.first(currentRest.size() - tail));
    append(script, "  ", oldRest.last(tail));
    return nearEdits(script);
}

} // namespace trainyard
