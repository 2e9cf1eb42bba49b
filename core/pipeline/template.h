#pragma once

#include "base/text.h"

#include <functional>

namespace trainyard {

// Text with ${{ scope.name }} placeholders. $${{ stands for a literal ${{.
struct TemplatePart {
    std::string scope; // params, inputs or outputs; empty for literal text
    std::string text;  // the name, or the literal text
};

using Template = std::vector<TemplatePart>;

// Throws on a placeholder that is not closed or not of the form scope.name.
Template parseTemplate(std::string_view text);
// The text that parseTemplate() reads as `parts`.
std::string templateSource(const Template& parts);
std::string expandTemplate(const Template& parts,
                           const std::function<std::string(const TemplatePart&)>& valueOf);

} // namespace trainyard
