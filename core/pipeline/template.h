#pragma once

#include "base/text.h"

#include <functional>

namespace trainyard {

// Text with ${{ scope.name }} placeholders. $${{ stands for a literal ${{.
struct TemplatePart {
    std::string scope; // such as params or inputs; empty for literal text
    std::string text;  // the name, or the literal text
    Strings fields;    // what follows the name
};

using Template = std::vector<TemplatePart>;

// If `text` starts with a JSON string, removes that string from it and returns its value.
std::optional<std::string> takeQuoted(std::string_view& text);
// Does the same for a reference such as steps.count.rows or item["a b"][0].
std::optional<TemplatePart> takeReference(std::string_view& text);
std::string referenceText(const TemplatePart& reference);
// Throws on a placeholder that is not closed or not of the form scope.name.
Template parseTemplate(std::string_view text);
// The text that parseTemplate() reads as `parts`.
std::string templateSource(const Template& parts);
std::string expandTemplate(const Template& parts,
                           const std::function<std::string(const TemplatePart&)>& valueOf);

} // namespace trainyard
