#include "pipeline/yaml_tree.h"

#include "qt/tr.h"

#include <yaml.h>

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

constexpr int kMaxDepth = 64;
constexpr std::size_t kMaxWeight = 2'000'000;

struct Refusal : std::exception {
    explicit Refusal(Problem found) : problem(std::move(found)) {}
    Problem problem;
};

// What a copy of the node costs: a unit for each node and for each 100 bytes of text.
std::size_t weightOf(const YamlNode& node, int depth = 0)
{
    if (depth > kMaxDepth)
        return kMaxWeight;
    std::size_t weight = 1 + node.text.size() / 100;
    for (const auto& item : node.items)
        weight += weightOf(item, depth + 1);
    for (const auto& entry : node.entries)
        weight += weightOf(entry.key) + weightOf(entry.value, depth + 1);
    return weight;
}

std::string textOf(const yaml_char_t* text)
{
    return text ? reinterpret_cast<const char*>(text) : "";
}

class TreeBuilder {
public:
    TreeBuilder(std::string_view text, Problems& problems) : m_text(text), m_problems(problems)
    {
        yaml_parser_initialize(&m_parser);
        yaml_parser_set_encoding(&m_parser, YAML_UTF8_ENCODING);
        m_byte = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char*>(text.data()) + m_byte,
                                     text.size() - m_byte);
    }
    TreeBuilder(const TreeBuilder&) = delete;
    TreeBuilder& operator=(const TreeBuilder&) = delete;
    ~TreeBuilder()
    {
        yaml_event_delete(&m_event);
        yaml_parser_delete(&m_parser);
    }

    YamlNode document(std::vector<YamlNode>* further)
    {
        advance();
        if (advance() == YAML_STREAM_END_EVENT)
            return {};
        advance();
        YamlNode root = node(0);
        advance();
        while (advance() != YAML_STREAM_END_EVENT) {
            advance();
            YamlNode extra = node(0);
            if (!extra.isNull() && !further)
                throw Refusal(secondDocumentProblem(extra));
            if (!extra.isNull())
                further->push_back(std::move(extra));
            advance();
        }
        return root;
    }

private:
    [[noreturn]] static void refuse(const YamlNode& place, const std::string& message)
    {
        throw Refusal({place.line, place.column, {}, {}, message});
    }

    yaml_event_type_t advance()
    {
        yaml_event_delete(&m_event);
        if (yaml_parser_parse(&m_parser, &m_event) == 0)
            refuseSyntax();
        return m_event.type;
    }

    [[noreturn]] void refuseSyntax() const
    {
        if (m_parser.error == YAML_READER_ERROR) {
            const auto line = std::ranges::count(m_text.substr(0, m_parser.problem_offset), '\n') + 1;
            refuse({.line = static_cast<int>(line), .column = 1},
                   Tr::tr("The file must be UTF-8 text, but this line is not (%1).", m_parser.problem));
        }
        const Strings lines = split(m_text, '\n');
        const std::string line =
            m_parser.problem_mark.line < lines.size() ? lines[m_parser.problem_mark.line] : "";
        const std::string problem = m_parser.problem ? m_parser.problem : "out of memory";
        std::string message = Tr::tr("This is not valid YAML: %1.", problem);
        if (line.find('\t') < line.find_first_not_of(" \t"))
            message = Tr::tr("This line is indented with a tab. YAML needs spaces.");
        else if (const auto space = m_text.find("\u00A0"); space != std::string_view::npos)
            message += Tr::tr(" Line %1 has a no-break space, which YAML does not take for a space.",
                              std::ranges::count(m_text.substr(0, space), '\n') + 1);
        else if (line.find("${{") != std::string::npos && problem.find("expected ','") != std::string::npos)
            message += Tr::tr(" Inside [ ] or { }, put quotes around ${{ }}.");
        else if (m_parser.context && m_parser.context_mark.line != m_parser.problem_mark.line)
            message +=
                Tr::tr(" The part that it belongs to starts on line %1.", m_parser.context_mark.line + 1);
        refuse({.line = static_cast<int>(m_parser.problem_mark.line) + 1,
                .column = static_cast<int>(m_parser.problem_mark.column) + 1},
               message);
    }

    // libyaml counts characters. Marks come nearly in order, so a cursor finds their bytes.
    std::size_t byteAt(const yaml_mark_t& mark)
    {
        const auto insideCharacter = [&] {
            return m_byte < m_text.size() && (static_cast<unsigned char>(m_text[m_byte]) & 0xC0U) == 0x80U;
        };
        for (; m_character < mark.index; ++m_character) {
            for (++m_byte; insideCharacter();)
                ++m_byte;
        }
        for (; m_character > mark.index; --m_character) {
            for (--m_byte; insideCharacter();)
                --m_byte;
        }
        return std::min(m_byte, m_text.size());
    }

    YamlNode node(int depth)
    {
        YamlNode result{.line = static_cast<int>(m_event.start_mark.line) + 1,
                        .column = static_cast<int>(m_event.start_mark.column) + 1,
                        .begin = byteAt(m_event.start_mark),
                        .end = byteAt(m_event.end_mark)};
        if (depth > kMaxDepth)
            refuse(result, Tr::tr("Values may be nested %1 levels deep at most.", kMaxDepth));
        spend(1, result);
        std::string anchor;
        switch (m_event.type) {
        case YAML_ALIAS_EVENT:
            return expandAlias(result);
        case YAML_SCALAR_EVENT:
            anchor = textOf(m_event.data.scalar.anchor);
            result.text.assign(reinterpret_cast<const char*>(m_event.data.scalar.value),
                               m_event.data.scalar.length);
            result.quoted = m_event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE ||
                            textOf(m_event.data.scalar.tag) == YAML_STR_TAG;
            if (result.text.find('\0') != std::string::npos)
                refuse(result, Tr::tr("Text must not hold a zero byte."));
            break;
        case YAML_SEQUENCE_START_EVENT:
            anchor = textOf(m_event.data.sequence_start.anchor);
            readList(result, depth);
            break;
        default:
            anchor = textOf(m_event.data.mapping_start.anchor);
            readMap(result, depth);
        }
        if (result.flow)
            result.end = byteAt(m_event.end_mark);
        if (!anchor.empty()) {
            spend(weightOf(result), result);
            m_anchors[anchor] = result;
        }
        return result;
    }

    void readList(YamlNode& list, int depth)
    {
        list.kind = YamlNode::Kind::List;
        list.flow = m_event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        while (advance() != YAML_SEQUENCE_END_EVENT) {
            list.items.push_back(node(depth + 1));
            list.end = list.items.back().end;
        }
    }

    void readMap(YamlNode& map, int depth)
    {
        map.kind = YamlNode::Kind::Map;
        map.flow = m_event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
        std::map<std::string, int> lines;
        std::vector<YamlNode> merges;
        while (advance() != YAML_MAPPING_END_EVENT) {
            YamlNode key = node(depth + 1);
            advance();
            YamlNode value = node(depth + 1);
            map.end = value.end;
            if (!key.isScalar())
                refuse(key, Tr::tr("A key must be plain text. A parameter is written ${{ params.NAME }}."));
            if (key.text == "<<" && !key.quoted) {
                merges = value.isList() ? std::move(value.items) : std::vector{std::move(value)};
            } else if (const auto [first, isNew] = lines.emplace(key.text, key.line); isNew) {
                map.entries.push_back({std::move(key), std::move(value)});
            } else {
                m_problems.push_back(
                    {key.line,
                     key.column,
                     {},
                     {},
                     Tr::tr("Duplicate key '%1'; it is first given on line %2.", key.text, first->second)});
            }
        }
        for (auto& merge : merges) {
            if (!merge.isMap())
                refuse(merge, Tr::tr("Only maps can be merged with <<."));
            for (auto& entry : merge.entries) {
                if (lines.emplace(entry.key.text, entry.key.line).second)
                    map.entries.push_back({std::move(entry.key), std::move(entry.value), true});
            }
        }
    }

    YamlNode expandAlias(const YamlNode& place)
    {
        const std::string name = textOf(m_event.data.alias.anchor);
        const auto anchor = m_anchors.find(name);
        if (anchor == m_anchors.end())
            refuse(place,
                   Tr::tr("There is no anchor '&%1' above. If this is text, put quotes around it.", name));
        spend(weightOf(anchor->second), place);
        YamlNode copy = anchor->second;
        copy.aliased = true;
        std::tie(copy.line, copy.column, copy.begin, copy.end) =
            std::tie(place.line, place.column, place.begin, place.end);
        return copy;
    }

    void spend(std::size_t weight, const YamlNode& place)
    {
        m_weight += weight;
        if (m_weight > kMaxWeight)
            refuse(place, Tr::tr("With its aliases expanded, the file has more than %1 values.", kMaxWeight));
    }

    std::string_view m_text;
    Problems& m_problems;
    yaml_parser_t m_parser{};
    yaml_event_t m_event{};
    std::map<std::string, YamlNode> m_anchors;
    std::size_t m_weight = 0;
    std::size_t m_character = 0;
    std::size_t m_byte = 0;
};

Json scalarValue(const std::string& text)
{
    if (text == "true" || text == "True" || text == "TRUE")
        return true;
    if (text == "false" || text == "False" || text == "FALSE")
        return false;
    const auto digits = std::string_view(text).substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    if (digits.find_first_not_of("0123456789") == std::string_view::npos) {
        const auto integer = digits.size() > 1 && digits[0] == '0' ? std::nullopt : parseInteger(text);
        return integer ? Json(*integer) : Json(text);
    }
    const auto number = parseNumber(text);
    return number && std::isfinite(*number) ? Json(*number) : Json(text);
}

} // namespace

bool YamlNode::isNull() const
{
    return isScalar() && !quoted &&
           (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL");
}

const YamlEntry* YamlNode::entry(std::string_view key) const
{
    const auto found =
        std::ranges::find_if(entries, [&](const YamlEntry& entry) { return entry.key.text == key; });
    return found == entries.end() ? nullptr : &*found;
}

const YamlNode& YamlNode::operator[](std::string_view key) const
{
    static const YamlNode absent;
    const YamlEntry* found = entry(key);
    return found ? found->value : absent;
}

const YamlNode& YamlNode::at(const Strings& path) const
{
    const YamlNode* node = this;
    for (const auto& key : path)
        node = &(*node)[key];
    return *node;
}

Json YamlNode::toJson() const
{
    if (isScalar())
        return isNull() ? Json() : quoted ? Json(text) : scalarValue(text);
    Json json = isList() ? Json::array() : Json::object();
    for (const auto& item : items)
        json.push_back(item.toJson());
    for (const auto& entry : entries)
        json[entry.key.text] = entry.value.toJson();
    return json;
}

Problem secondDocumentProblem(const YamlNode& document)
{
    return {document.line,
            document.column,
            {},
            {},
            Tr::tr("A pipeline file holds one YAML document; another starts here.")};
}

std::optional<YamlNode> parseYaml(std::string_view text, Problems& problems, std::vector<YamlNode>* further)
{
    if (text.size() > kMaxPipelineBytes) {
        problems.push_back(
            {.message = Tr::tr("A pipeline file may have %1 MB at most.", kMaxPipelineBytes >> 20U)});
        return std::nullopt;
    }
    try {
        return TreeBuilder(text.empty() ? "" : text, problems).document(further);
    } catch (const Refusal& refusal) {
        problems.push_back(refusal.problem);
        return std::nullopt;
    }
}

} // namespace trainyard
