#pragma once

#include "base/json.h"
#include "base/text.h"

#include <filesystem>
#include <map>
#include <optional>

// The API's structs are plain aggregates, and a field `lastSeconds` is `last_seconds` in JSON. A trailing
// underscore is dropped. A field is a bool, a number, a text, an enum with enumNames(), a vector, a tuple, a
// map by text, another struct, a std::optional (null when empty), Json (for what users wrote), or one of the
// types below.
namespace trainyard::api {

// Left out of the JSON when it is empty.
template <typename T>
struct IfSet : std::optional<T> {
    using std::optional<T>::optional;
    IfSet() = default;
    IfSet(std::optional<T> value) : std::optional<T>(std::move(value)) {}
};

// A text, list or map that is left out of the JSON when it is empty.
template <typename T>
struct IfAny : T {
    using T::T;
    IfAny() = default;
    IfAny(T value) : T(std::move(value)) {}
};

// A text, list or map that a request must have. Any other field may be left out, and then keeps its default.
template <typename T>
struct Required : T {
    using T::T;
    Required() = default;
    Required(T value) : T(std::move(value)) {}
};

// A struct whose fields stand among those of the struct that holds it.
template <typename T>
struct Inline : T {
    Inline() = default;
    Inline(T value) : T(std::move(value)) {}
};

// A whole number that a request may leave out. One outside the range is refused.
template <std::int64_t Least, std::int64_t Most = INT32_MAX>
struct Whole : IfSet<std::int64_t> {
    using IfSet::IfSet;
};

// A number that may be NaN or infinite. JSON has neither, so they travel as "NaN", "Infinity" and
// "-Infinity".
class Number {
public:
    Number(double value = 0) : m_value(value) {}
    operator double() const { return m_value; }

private:
    double m_value;
};

// Numbers with gaps. A gap is NaN here, and null in JSON.
struct Gapped : std::vector<double> {
    using vector::vector;
    Gapped() = default;
    Gapped(std::vector<double> values) : vector(std::move(values)) {}
};

// The body of a request that is not JSON: a file of the client's, or these bytes. A handler reads it from its
// Request.
struct Upload {
    std::filesystem::path file;
    std::string bytes;
};

using Metrics = std::map<std::string, Number>;
using Texts = std::map<std::string, std::string>;

// Times are in seconds since 1970. The stores keep 0 for one that has not come.
inline std::optional<double> timeOrNull(double time)
{
    return time > 0 ? std::optional(time) : std::nullopt;
}

inline std::optional<std::string> textOrNull(const std::string& text)
{
    return text.empty() ? std::nullopt : std::optional(text);
}

} // namespace trainyard::api
