#include "pipeline/editing/yaml_update.h"

#include <algorithm>
#include <set>

namespace trainyard {
namespace {

void shift(YamlNode& node, std::ptrdiff_t bytes, int lines)
{
    node.begin += static_cast<std::size_t>(bytes);
    node.end += static_cast<std::size_t>(bytes);
    node.line += lines;
    for (auto& item : node.items)
        shift(item, bytes, lines);
    for (auto& entry : node.entries) {
        shift(entry.key, bytes, lines);
        shift(entry.value, bytes, lines);
    }
}

// An alias has its anchor's positions inside it, which a shift would not keep right.
bool hasAliases(const YamlNode& node)
{
    return node.aliased || std::ranges::any_of(node.items, hasAliases) ||
           std::ranges::any_of(node.entries, [](const YamlEntry& entry) {
               return entry.merged || entry.key.aliased || hasAliases(entry.value);
           });
}

// Whether these lines mean the same alone as in their file, and end in plain line breaks.
bool standAlone(std::string_view lines)
{
    const std::string plain = replaced(std::string(lines), "\r\n", "\n");
    return std::ranges::none_of(
        std::array{"\n---", "\n...", "\n%", "\r", "\u0085", "\u2028", "\u2029", "\uFEFF"},
        [&](const char* mark) { return plain.find(mark) != std::string::npos; });
}

int lineCount(std::string_view text)
{
    return static_cast<int>(std::ranges::count(text, '\n'));
}

// Returns the first entry whose key starts at `offset` or later.
auto entryFrom(YamlNode& map, std::size_t offset)
{
    return std::ranges::lower_bound(map.entries, offset, {},
                                    [](const auto& entry) { return entry.key.begin; });
}

// For a change that lies within one top-level map, such as `steps`.
bool updateSection(YamlNode& root, std::string_view before, std::string_view after)
{
    if (before == after)
        return true;
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const auto changeEnd = static_cast<std::size_t>(
        before.rend() - std::mismatch(before.rbegin(), before.rend() - static_cast<std::ptrdiff_t>(same),
                                      after.rbegin(), after.rend() - static_cast<std::ptrdiff_t>(same))
                            .first);
    const auto lineStart = [&](const YamlEntry& entry) { return before.rfind('\n', entry.key.begin) + 1; };

    // The lines to parse start with an unchanged key, or the section's first, and end before an unchanged
    // line.
    auto nextSection = entryFrom(root, same);
    if (nextSection != root.entries.end() && nextSection->key.begin == same && changeEnd > same)
        return false;
    if (nextSection == root.entries.begin())
        return false;
    YamlNode& map = std::prev(nextSection)->value;
    const std::size_t sectionEnd =
        nextSection == root.entries.end() ? before.size() : lineStart(*nextSection);
    if (map.entries.empty() || map.flow || map.begin != map.entries[0].key.begin || same < map.begin ||
        changeEnd > sectionEnd)
        return false;
    const auto first = std::max(entryFrom(map, same), map.entries.begin() + 1) - 1;
    auto last = entryFrom(map, changeEnd);
    while (last != map.entries.end() && lineStart(*last) <= changeEnd)
        ++last;
    const std::size_t begin = lineStart(*first);
    const std::size_t end = last == map.entries.end() ? sectionEnd : lineStart(*last);
    const std::string_view removed = before.substr(begin, end - begin);
    const std::string_view added = after.substr(begin, removed.size() + after.size() - before.size());
    if (!standAlone(removed) || !standAlone(added) || (end < before.size() && !added.ends_with('\n')))
        return false;

    Problems problems;
    auto part = parseYaml(added, problems);
    const std::size_t indent = first->key.begin - begin;
    if (!part || !problems.empty() || part->entries.empty() || part->flow || hasAliases(*part) ||
        part->begin != indent || part->entries[0].key.begin != indent ||
        added.find_first_not_of(' ') != indent)
        return false;
    shift(*part, static_cast<std::ptrdiff_t>(begin), first->key.line - 1);
    std::set<std::string> keys;
    for (const auto& entry : part->entries)
        keys.insert(entry.key.text);
    const auto kept = map.entries.erase(first, last);
    if (std::ranges::any_of(map.entries,
                            [&](const YamlEntry& entry) { return keys.contains(entry.key.text); }))
        return false;

    const auto moveOn = [bytes = std::ssize(after) - std::ssize(before),
                         lines = lineCount(added) - lineCount(removed)](YamlEntry& entry) {
        shift(entry.key, bytes, lines);
        shift(entry.value, bytes, lines);
    };
    std::for_each(kept, map.entries.end(), moveOn);
    std::for_each(nextSection, root.entries.end(), moveOn);
    map.entries.insert(kept, std::move_iterator(part->entries.begin()),
                       std::move_iterator(part->entries.end()));
    map.end = map.entries.back().value.end;
    root.end = root.entries.back().value.end;
    return true;
}

} // namespace

bool updateTree(YamlNode& root, std::string_view before, std::string_view after)
{
    if (!root.isMap() || root.flow || after.size() > kMaxPipelineBytes || hasAliases(root))
        return false;
    // Adding, removing or renaming a step changes the layout too.
    const std::size_t oldLayout = before.rfind("\nlayout:");
    const std::size_t newLayout = after.rfind("\nlayout:");
    if (oldLayout == std::string_view::npos || newLayout == std::string_view::npos)
        return updateSection(root, before, after);
    const std::string between = std::string(after.substr(0, newLayout)).append(before.substr(oldLayout));
    return updateSection(root, before, between) && updateSection(root, between, after);
}

} // namespace trainyard
