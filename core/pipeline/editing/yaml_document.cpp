#include "pipeline/editing/yaml_document.h"

#include "base/error.h"
#include "pipeline/editing/yaml_update.h"
#include "pipeline/importers/vertex_job.h"
#include "qt/tr.h"

#include <algorithm>
#include <set>

namespace trainyard {
namespace {

Strings parentOf(const Strings& path)
{
    return {path.begin(), path.end() - 1};
}

std::vector<const YamlEntry*> ownEntries(const YamlNode& map)
{
    std::vector<const YamlEntry*> own;
    for (const auto& entry : map.entries) {
        if (!entry.merged)
            own.push_back(&entry);
    }
    return own;
}

std::size_t indentOf(const YamlEntry& entry)
{
    return static_cast<std::size_t>(entry.key.column - 1);
}

} // namespace

YamlDocument::YamlDocument(std::string text)
{
    load(std::move(text));
}

void YamlDocument::load(std::string text)
{
    Problems problems;
    auto root = parseYaml(text, problems);
    if (!root || !root->isMap() || !problems.empty()) {
        const std::string cause = problems.empty()
                                      ? Tr::tr("It is not a YAML map.")
                                      : Tr::tr("Line %1: %2", problems[0].line, problems[0].message);
        throw badInput(m_text.empty() ? Tr::tr("Mend the file's text first. %1", cause)
                                      : Tr::tr("That change would break the file. %1", cause));
    }
    if (isVertexJob(*root))
        throw badInput(Tr::tr("This is a Vertex AI job file, which can only be edited as text."));
    m_text = std::move(text);
    m_root = std::move(*root);
    m_parsedHere = true;
}

void YamlDocument::apply(std::vector<Patch> patches)
{
    const bool crLf = m_text.find("\r\n") != std::string::npos;
    std::ranges::stable_sort(patches, {}, &Patch::begin);
    std::string text;
    std::size_t copied = 0;
    for (const auto& patch : patches) {
        text.append(m_text, copied, std::max(patch.begin, copied) - copied)
            .append(crLf ? replaced(patch.text, "\n", "\r\n") : patch.text);
        copied = std::max(copied, patch.end);
    }
    text.append(m_text, copied);
    if (updateTree(m_root, m_text, text)) {
        m_text = std::move(text);
        return;
    }
    try {
        load(std::move(text));
    } catch (const Error&) {
        load(m_text);
        throw;
    }
}

// Editing through an alias must not change the anchor's other users, so the alias becomes a copy first.
void YamlDocument::spellOutAliases(const Strings& path)
{
    for (Strings walked; walked.size() < path.size();) {
        const YamlNode& map = at(walked);
        const YamlEntry* entry = map.entry(path[walked.size()]);
        if (!entry)
            return;
        walked.push_back(entry->key.text);
        if (entry->merged)
            apply({addition(map, {{entry->key.text, entry->value}})});
        else if (entry->value.aliased)
            apply({replacement(map, *entry, entry->value)});
    }
}

void YamlDocument::set(const Strings& path, const YamlEntries& entries)
{
    if (entries.empty())
        return;
    spellOutAliases(path);
    const YamlNode& map = at(path);
    if (!path.empty() && map.entries.empty()) {
        set(parentOf(path), {{path.back(), yamlMap(entries)}});
        return;
    }
    std::map<std::string_view, const YamlEntry*> existing;
    for (const auto* entry : ownEntries(map))
        existing[entry->key.text] = entry;
    std::vector<Patch> patches;
    YamlEntries added;
    for (const auto& [key, value] : entries) {
        if (const auto found = existing.find(key); found == existing.end())
            added.emplace_back(key, value);
        else if (flowYaml(found->second->value) != flowYaml(value))
            patches.push_back(replacement(map, *found->second, value));
    }
    if (!added.empty())
        patches.push_back(addition(map, added));
    apply(std::move(patches));
}

YamlDocument::Patch YamlDocument::replacement(const YamlNode& map, const YamlEntry& entry,
                                              YamlNode value) const
{
    const YamlNode& old = entry.value;
    const std::size_t colon = m_text.find_first_not_of(" \t", entry.key.end);
    const bool hasColon = colon != std::string::npos && m_text[colon] == ':';
    Patch patch{hasColon ? colon + 1 : entry.key.end, 0, hasColon ? "" : ":"};
    patch.end = old.begin == old.end ? patch.begin : contentEnd(old);
    if (old.begin < old.end && m_text[old.begin] == '&')
        patch.text += " " + m_text.substr(old.begin, m_text.find_first_of(" \t\r\n", old.begin) - old.begin);
    if (old.isList() && value.isList())
        value.flow = old.flow;
    patch.text += map.flow ? " " + flowYaml(value, isJson()) : blockYaml(value, indentOf(entry));

    // A comment after the old value must not end up inside a value of several lines.
    if (const auto firstBreak = patch.text.find('\n'); firstBreak != std::string::npos) {
        patch.text.insert(firstBreak, m_text, patch.end, lineEnd(patch.end) - patch.end);
        patch.end = lineEnd(patch.end);
        if (patch.end == m_text.size())
            patch.text += "\n";
    }
    return patch;
}

YamlDocument::Patch YamlDocument::addition(const YamlNode& map, const YamlEntries& entries) const
{
    const auto own = ownEntries(map);
    if (map.flow) {
        const std::string pairs = flowYaml(yamlMap(entries), isJson());
        const std::size_t place = own.empty() ? m_text.find('{', map.begin) + 1
                                              : std::max(own.back()->key.end, contentEnd(own.back()->value));
        return {place, place,
                phrase(!own.empty()          ? ", %1"
                       : map.entries.empty() ? "%1"
                                             : "%1, ",
                       pairs.substr(1, pairs.size() - 2))};
    }
    // A map that holds nothing but a merge has its indentation on that key.
    const std::size_t merge = m_text.find("<<", map.begin);
    const std::size_t indent = own.empty() ? merge - lineStart(merge) : indentOf(*own.front());
    std::string lines;
    for (const auto& [key, value] : entries)
        lines +=
            phrase("\n%1%2:%3", std::string(indent, ' '), flowYaml(yamlText(key)), blockYaml(value, indent));

    // Parameters read best above the steps.
    const YamlEntry* steps = &map == &m_root && entries[0].first == "params" ? map.entry("steps") : nullptr;
    if (steps && steps != own.front())
        return {lineStart(steps->key.begin), lineStart(steps->key.begin), lines.substr(1) + "\n"};
    const std::size_t place = lineEnd(contentEnd(map));
    // A last line without a break would otherwise lose the break that a literal block ends with.
    return {place, place, place == m_text.size() ? lines + "\n" : lines};
}

void YamlDocument::remove(const Strings& path, const Strings& keys, std::size_t keptDepth)
{
    const std::set<std::string> unwanted(keys.begin(), keys.end());
    const auto goes = [&](const YamlEntry& entry) { return unwanted.contains(entry.key.text); };
    if (std::ranges::none_of(at(path).entries, goes))
        return;
    spellOutAliases(path);
    const YamlNode& map = at(path);
    if (path.size() > keptDepth && std::ranges::all_of(map.entries, goes)) {
        remove(parentOf(path), {path.back()}, std::max<std::size_t>(keptDepth, path.size() - 1));
        return;
    }

    std::vector<Patch> patches;
    const auto own = ownEntries(map);
    const YamlEntry* lastKept = nullptr;
    for (std::size_t i = 0; i < own.size(); ++i) {
        const std::size_t end = std::max(own[i]->key.end, contentEnd(own[i]->value));
        if (!goes(*own[i]))
            lastKept = own[i];
        else if (!map.flow)
            patches.push_back(
                {lineStart(own[i]->key.begin), std::min(m_text.find('\n', end), m_text.size() - 1) + 1, {}});
        else if (i + 1 < own.size())
            patches.push_back({own[i]->key.begin, own[i + 1]->key.begin, {}});
        else
            patches.push_back({lastKept ? contentEnd(lastKept->value) : own[i]->key.begin, end, {}});
    }
    apply(std::move(patches));

    // What a merge brings in cannot be taken out, only overridden.
    YamlEntries overrides;
    for (const auto& entry : at(path).entries) {
        if (goes(entry))
            overrides.emplace_back(entry.key.text, YamlNode());
    }
    set(path, overrides);
}

void YamlDocument::renameKey(const Strings& path, const std::string& from, const std::string& to)
{
    if (!at(path).entry(from))
        return;
    spellOutAliases(path);
    const YamlEntry& entry = *at(path).entry(from);
    if (entry.merged)
        throw badInput(Tr::tr("'%1' comes from a YAML merge. Rename it in the file's text.", from));
    apply({{entry.key.begin, entry.key.end, flowYaml(yamlText(to), isJson())}});
}

// With the comments right above it, and its last line break.
YamlDocument::Patch YamlDocument::linesOf(const YamlEntry& entry) const
{
    std::size_t begin = lineStart(entry.key.begin);
    while (begin > 1 && m_text.compare(lineStart(begin - 1), indentOf(entry) + 1,
                                       std::string(indentOf(entry), ' ') + "#") == 0)
        begin = lineStart(begin - 1);
    const std::size_t end = std::max(entry.key.end, contentEnd(entry.value));
    return {begin, std::min(m_text.find('\n', end), m_text.size() - 1) + 1, {}};
}

void YamlDocument::move(const Strings& from, const Strings& keys, const Strings& to)
{
    spellOutAliases(from);
    spellOutAliases(to);
    const auto moved = [&] {
        auto own = ownEntries(at(from));
        std::erase_if(own, [&](const YamlEntry* entry) { return !contains(keys, entry->key.text); });
        return own;
    };
    const auto own = ownEntries(at(to));
    if (at(from).flow || at(to).flow || at(parentOf(to)).flow || moved().size() != keys.size()) {
        YamlEntries entries;
        for (const auto& key : keys)
            entries.emplace_back(key, at(from)[key]);
        set(to, entries);
        remove(from, keys, from.size());
        return;
    }
    const YamlEntry& target = *at(parentOf(to)).entry(to.back());
    const std::string indent(own.empty() ? indentOf(target) + 2 : indentOf(*own.front()), ' ');
    std::string lines;
    for (const auto* entry : moved()) {
        const Patch range = linesOf(*entry);
        for (const auto& line :
             split(replaced(m_text.substr(range.begin,
                                          lineEnd(std::max(entry->key.end, contentEnd(entry->value))) -
                                              range.begin),
                            "\r", ""),
                   '\n'))
            lines += line.empty() ? "\n"
                                  : "\n" + indent +
                                        line.substr(std::min(line.find_first_not_of(' '),
                                                             std::min(line.size(), indentOf(*entry))));
    }
    const std::size_t end = lineEnd(own.empty() ? target.key.end : contentEnd(target.value));
    apply({{own.empty() ? m_text.find(':', target.key.end) + 1 : end, end,
            end == m_text.size() ? lines + "\n" : lines}});
    std::vector<Patch> cuts;
    for (const auto* entry : moved())
        cuts.push_back(linesOf(*entry));
    apply(std::move(cuts));
}

// A block scalar's own end includes the line breaks after it.
std::size_t YamlDocument::contentEnd(const YamlNode& node) const
{
    return node.end == 0 ? 0 : m_text.find_last_not_of(" \t\r\n", node.end - 1) + 1;
}

std::size_t YamlDocument::lineStart(std::size_t offset) const
{
    const std::size_t start = offset == 0 ? 0 : m_text.rfind('\n', offset - 1) + 1;
    return start == 0 && m_text.starts_with("\xEF\xBB\xBF") ? 3 : start;
}

std::size_t YamlDocument::lineEnd(std::size_t offset) const
{
    return std::min(m_text.find_first_of("\r\n", offset), m_text.size());
}

} // namespace trainyard
