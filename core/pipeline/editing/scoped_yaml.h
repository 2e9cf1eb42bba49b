#pragma once

#include "pipeline/editing/group_path.h"
#include "pipeline/editing/yaml_document.h"

namespace trainyard {

// Edits a pipeline's text with paths relative to a nested group, as resolved by pathInGroups().
class ScopedYaml {
public:
    ScopedYaml(YamlDocument document, Strings groups)
        : m_document(std::move(document)), m_groups(std::move(groups))
    {
    }

    const std::string& text() const { return m_document.text(); }
    const Strings& groups() const { return m_groups; }
    const YamlNode& at(const Strings& path) const { return m_document.at(full(path)); }
    std::optional<YamlNode> takeUpdatedTree() && { return std::move(m_document).takeUpdatedTree(); }

    void set(const Strings& path, const YamlEntries& entries) { m_document.set(full(path), entries); }
    void remove(const Strings& path, const Strings& keys, std::size_t keptDepth = 0)
    {
        const Strings whole = full(path);
        const std::size_t base = whole == path ? 0 : 2 * m_groups.size();
        m_document.remove(whole, keys, base + (whole.size() < base + path.size() ? 0 : keptDepth));
    }
    void renameKey(const Strings& path, const std::string& from, const std::string& to)
    {
        m_document.renameKey(full(path), from, to);
    }
    void move(const Strings& from, const Strings& keys, const Strings& to)
    {
        m_document.move(full(from), keys, full(to));
    }

private:
    Strings full(const Strings& path) const { return pathInGroups(m_groups, path); }

    YamlDocument m_document;
    Strings m_groups;
};

} // namespace trainyard
