#pragma once

#include "model_format/notation.h"

// How a table's columns were computed. Tables carry it, and so a trainer can store it in its model.
namespace trainyard {

// A column that an expression reads, as it was before any step changed it.
struct SourceColumn {
    std::string name;
    std::string type; // as table.read calls it
    std::string sqlType;
    Json notation = Json::object();
    std::string suppliedBy; // as in SuppliedColumn; empty for a column that was read from a file
};

// A column that follows from other values of its own row.
struct Derivation {
    std::string sql; // an expression over `sources`
    std::vector<SourceColumn> sources;
    bool replaces = false; // a column of this name was there before
};

// A column that cannot be computed from one raw row, so that a model's caller has to send it.
struct SuppliedColumn {
    std::string step;      // the type of the step that made it, such as table.aggregate
    std::string formerSql; // its derivation, if it had one before that step
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceColumn, name, type, sqlType, notation, suppliedBy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Derivation, sql, sources, replaces)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SuppliedColumn, step, formerSql)

// Both maps are by the column's name in lower case. Other columns are as they were read.
struct Derivations {
    std::map<std::string, Derivation> derived;
    std::map<std::string, SuppliedColumn> supplied;

    bool empty() const { return derived.empty() && supplied.empty(); }
    // Returns null for a column that is not derived.
    const Derivation* find(std::string_view column) const;
    // Returns the expression that made the column, even if a later step may have changed it; or else nothing.
    std::string sqlOf(std::string_view column) const;
    // Whether the column has taken the place of a raw one.
    bool isReplaced(std::string_view column) const;

    // Makes it a supplied column, and with it those that were derived from another column of that name.
    void markSupplied(std::string_view column, const std::string& step);
    Derivations only(const Strings& columns) const;

    Json toJson() const;
    static Derivations fromJson(const Json& json);
};

// The key under which a Parquet file's metadata holds them.
constexpr auto kDerivationsKey = "trainyard.derivations";

} // namespace trainyard
