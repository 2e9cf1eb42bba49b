#include "pipeline/template.h"

#include "base/error.h"
#include "pipeline/tr.h"

namespace trainyard {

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
        const Strings words = split(inside, '.');
        if (words.size() != 2 || !contains(Strings{"params", "inputs", "outputs"}, words[0])) {
            throw badInput(Tr::tr("'%1' is not a placeholder: write params.NAME, inputs.PORT or outputs.PORT "
                                  "between the braces.",
                                  shortened(inside)));
        }
        parts.push_back({words[0], words[1]});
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
                                     : phrase("${{ %1.%2 }}", part.scope, part.text);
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
