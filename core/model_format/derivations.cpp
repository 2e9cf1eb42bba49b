#include "model_format/derivations.h"

#include "base/error.h"

#include <algorithm>

namespace trainyard {
namespace {

constexpr int kDerivationsVersion = 1;

} // namespace

const Derivation* Derivations::find(std::string_view column) const
{
    const auto found = derived.find(lowered(column));
    return found == derived.end() ? nullptr : &found->second;
}

std::string Derivations::sqlOf(std::string_view column) const
{
    if (const Derivation* derivation = find(column))
        return derivation->sql;
    const auto found = supplied.find(lowered(column));
    return found == supplied.end() ? "" : found->second.formerSql;
}

bool Derivations::isReplaced(std::string_view column) const
{
    const Derivation* derivation = find(column);
    return derivation && derivation->replaces;
}

void Derivations::markSupplied(std::string_view column, const std::string& step)
{
    const std::string name = lowered(column);
    supplied[name] = {step, sqlOf(name)};
    derived.erase(name);
    // A request has one field of each name.
    const auto readsIt = [&](const auto& entry) {
        return std::ranges::any_of(entry.second.sources,
                                   [&](const SourceColumn& source) { return lowered(source.name) == name; });
    };
    for (auto other = std::ranges::find_if(derived, readsIt); other != derived.end();
         other = std::ranges::find_if(derived, readsIt))
        markSupplied(std::string(other->first), step);
}

Derivations Derivations::only(const Strings& columns) const
{
    Derivations kept;
    for (const auto& column : columns) {
        if (const auto found = derived.find(lowered(column)); found != derived.end())
            kept.derived.insert(*found);
        if (const auto found = supplied.find(lowered(column)); found != supplied.end())
            kept.supplied.insert(*found);
    }
    return kept;
}

Json Derivations::toJson() const
{
    return {{"version", kDerivationsVersion}, {"derived", derived}, {"supplied", supplied}};
}

Derivations Derivations::fromJson(const Json& json)
{
    if (json.is_null())
        return {};
    if (member(json, "version") != kDerivationsVersion)
        throw badInput("The columns were derived by a later version of Trainyard.");
    return {json.at("derived"), json.at("supplied")};
}

} // namespace trainyard
