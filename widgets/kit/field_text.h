#pragma once

#include "pipeline/step_type.h"
#include "pipeline/yaml_writer.h"

namespace trainyard {

// How a value is typed into a field.
enum class FieldForm : std::uint8_t {
    Text,        // as it stands
    Plain,       // a number or a word, which keeps its spelling
    Yaml,        // any value, in YAML on one line
    CommaList,   // 64, 32
    Lines,       // a list, an item to a line; a lone placeholder stands for the whole list
    Arguments,   // a list, an item to a line
    CommandLine, // a list, as in a shell
    MapLines,    // name: value
    Sql,
    SqlLines, // name: expression; an indented line goes on with the one before
};

FieldForm formOf(OptionKind kind);
std::string fieldText(FieldForm form, const YamlNode& value);
// Null for an empty field.
YamlNode fieldValue(FieldForm form, const std::string& text);
// The pipeline parameter that the value consists of, if it does.
std::optional<std::string> soleParameter(const YamlNode& value);

} // namespace trainyard
