#include "pipeline/template.h"

#include "base/error.h"
#include "base/json.h"
#include "pipeline/names.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

std::string takeWord(std::string_view& text)
{
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n.[]()<>=!&|{}'\","));
    text.remove_prefix(word.size());
    return std::string(word);
}

} // namespace

std::optional<std::string> takeQuoted(std::string_view& text)
{
    for (std::size_t end = 1; text.starts_with('"') && end < text.size(); end += text[end] == '\\' ? 2 : 1) {
        if (text[end] != '"')
            continue;
        const Json value = Json::parse(text.substr(0, end + 1), nullptr, false);
        text.remove_prefix(value.is_string() ? end + 1 : 0);
        return value.is_string() ? std::optional(plainText(value)) : std::nullopt;
    }
    return std::nullopt;
}

std::optional<TemplatePart> takeReference(std::string_view& text)
{
    // The fewest and the most words that follow each scope.
    static const std::map<std::string, std::pair<std::size_t, std::size_t>> lengths = {
        {"params", {1, SIZE_MAX}}, {"inputs", {1, 1}}, {"outputs", {1, 1}},    {"steps", {2, SIZE_MAX}},
        {"status", {1, 2}},        {"run", {1, 1}},    {"item", {0, SIZE_MAX}}};
    std::string_view rest = text;
    TemplatePart part{takeWord(rest)};
    while (rest.starts_with('.') || rest.starts_with('[')) {
        const bool bracketed = rest.starts_with('[');
        rest.remove_prefix(1);
        const auto quoted = bracketed ? takeQuoted(rest) : std::nullopt;
        part.fields.push_back(quoted ? *quoted : takeWord(rest));
        if ((!quoted && part.fields.back().empty()) || (bracketed && !rest.starts_with(']')))
            return std::nullopt;
        rest.remove_prefix(bracketed ? 1 : 0);
    }
    const auto length = lengths.find(part.scope);
    if (length == lengths.end() || part.fields.size() < length->second.first ||
        part.fields.size() > length->second.second)
        return std::nullopt;
    if (part.scope != "item") {
        part.text = part.fields.front();
        part.fields.erase(part.fields.begin());
    }
    text = rest;
    return part;
}

std::string referenceText(const TemplatePart& reference)
{
    std::string text =
        reference.text.empty() ? reference.scope : phrase("%1.%2", reference.scope, reference.text);
    for (const auto& field : reference.fields)
        text += identifierFault(field) ? phrase("[%1]", jsonText(field)) : "." + field;
    return text;
}

Template parseTemplate(std::string_view text)
{
    Template parts;
    const auto addLiteral = [&](std::string_view literal) {
        if (!literal.empty())
            parts.push_back({{}, std::string(literal)});
    };
    for (std::size_t open = 0; (open = text.find("${{")) != std::string_view::npos;) {
        if (open > 0 && text[open - 1] == '$') {
            addLiteral(std::string(text.substr(0, open)) + "{{");
            text.remove_prefix(open + 3);
            continue;
        }
        addLiteral(text.substr(0, open));
        const auto close = text.find("}}", open);
        if (close == std::string_view::npos)
            throw badInput(Tr::tr("A ${{ is not closed with }}. For a literal one, write $${{."));
        const auto inside = trimmed(text.substr(open + 3, close - open - 3));
        std::string_view rest = inside;
        const auto reference = takeReference(rest);
        if (!reference || !rest.empty()) {
            throw badInput(Tr::tr("'%1' is not a placeholder: write params.NAME, inputs.PORT, outputs.PORT, "
                                  "steps.STEP.PORT, item, status.STEP or run.FIELD between the braces.",
                                  shortened(inside)));
        }
        parts.push_back(*reference);
        text.remove_prefix(close + 2);
    }
    addLiteral(text);
    return parts;
}

std::string templateSource(const Template& parts)
{
    std::string source;
    for (const auto& part : parts)
        source += part.scope.empty() ? replaced(part.text, "${{", "$${{")
                                     : phrase("${{ %1 }}", referenceText(part));
    return source;
}

std::string expandTemplate(const Template& parts,
                           const std::function<std::string(const TemplatePart&)>& valueOf)
{
    std::string text;
    for (const auto& part : parts)
        text += part.scope.empty() ? part.text : valueOf(part);
    return text;
}

} // namespace trainyard
