#pragma once

#include "base/text.h"
#include "pipeline/problem.h"

namespace trainyard {

constexpr std::size_t kMaxPipelineBytes = std::size_t{16} * 1024 * 1024;

struct YamlEntry;

// A YAML value that remembers its position in the text and how it was spelled.
struct YamlNode {
    enum class Kind : std::uint8_t { Scalar, List, Map };

    Kind kind = Kind::Scalar;
    bool quoted = false;  // a scalar that is text, whatever it looks like
    bool flow = false;    // a list or map in brackets
    bool aliased = false; // written as *name; the nodes inside it have the anchor's positions
    int line = 0;         // from 1
    int column = 0;
    std::size_t begin = 0; // byte offsets
    std::size_t end = 0;
    std::string text;
    std::vector<YamlNode> items;
    std::vector<YamlEntry> entries;

    bool isScalar() const { return kind == Kind::Scalar; }
    bool isList() const { return kind == Kind::List; }
    bool isMap() const { return kind == Kind::Map; }
    bool isNull() const;

    const YamlEntry* entry(std::string_view key) const;
    // Returns a null node if the key is absent.
    const YamlNode& operator[](std::string_view key) const;
    const YamlNode& at(const Strings& path) const;

    // Types follow YAML 1.2: `no` is text and 1e-3 a number. 007 is text too, so that it keeps its zeros.
    Json toJson() const;
};

struct YamlEntry {
    YamlNode key;
    YamlNode value;
    bool merged = false; // brought in by <<
};

// Returns nothing after a syntax error. A duplicate key is reported, and its first value is kept. Documents
// after the first go to `further`; if that is null, they are an error.
std::optional<YamlNode> parseYaml(std::string_view text, Problems& problems,
                                  std::vector<YamlNode>* further = nullptr);
Problem secondDocumentProblem(const YamlNode& document);

} // namespace trainyard
