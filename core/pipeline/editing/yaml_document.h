#pragma once

#include "pipeline/yaml_writer.h"

namespace trainyard {

// A YAML text that is changed by patching only the bytes concerned, since writing a tree back would drop
// comments and spelling. A change that would leave the text invalid throws and changes nothing.
class YamlDocument {
public:
    // Throws unless the text is a YAML map.
    explicit YamlDocument(std::string text);
    // For a text that has been parsed already, without problems.
    YamlDocument(std::string text, YamlNode root) : m_text(std::move(text)), m_root(std::move(root)) {}

    const std::string& text() const { return m_text; }
    // Returns a null node if the path does not exist. The reference is valid until the next change.
    const YamlNode& at(const Strings& path) const { return m_root.at(path); }
    // The tree that it was given, unless a change was too large for updateTree().
    std::optional<YamlNode> takeUpdatedTree() &&
    {
        return m_parsedHere ? std::nullopt : std::optional(std::move(m_root));
    }

    // Adds or replaces entries of the map at `path`, which is made if need be.
    void set(const Strings& path, const YamlEntries& entries);
    // Also removes a map that becomes empty, unless it is within `keptDepth` levels of the top.
    void remove(const Strings& path, const Strings& keys, std::size_t keptDepth = 0);
    void renameKey(const Strings& path, const std::string& from, const std::string& to);

    // Moves the entries' lines, with their comments, to the end of another map, whose key must exist.
    void move(const Strings& from, const Strings& keys, const Strings& to);

private:
    struct Patch {
        std::size_t begin;
        std::size_t end;
        std::string text;
    };

    void load(std::string text);
    void apply(std::vector<Patch> patches);
    void spellOutAliases(const Strings& path);
    Patch replacement(const YamlNode& map, const YamlEntry& entry, YamlNode value) const;
    Patch addition(const YamlNode& map, const YamlEntries& entries) const;
    Patch linesOf(const YamlEntry& entry) const;
    std::size_t contentEnd(const YamlNode& node) const;
    std::size_t lineStart(std::size_t offset) const;
    std::size_t lineEnd(std::size_t offset) const;
    bool isJson() const { return m_root.flow; }

    std::string m_text;
    YamlNode m_root;
    bool m_parsedHere = false;
};

} // namespace trainyard
