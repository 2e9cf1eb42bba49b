#pragma once

#include "contract/caller.h"
#include "contract/serialise.h"

namespace trainyard::api {

enum class Method : std::uint8_t { Get, Post, Put, Patch, Delete };

std::string methodName(Method method);

struct RouteSpec {
    constexpr RouteSpec(Method verb, std::string_view pattern, Role leastRole, std::string_view description,
                        std::string_view condition = {})
        : method(verb), path(pattern), role(leastRole), summary(description), when(condition)
    {
    }

    Method method;
    std::string_view path; // under /api/v1, with :NAME for a parameter
    Role role;
    std::string_view summary;
    // For a second form of one path: "NAME=VALUE" or "NAME", which the query must have. The form without a
    // condition takes all other requests.
    std::string_view when;
};

// In `Params`, a field that the path names goes there, `body` is the body, and the others are the query. A
// map among those takes every query parameter that has no field.
template <typename Params, typename Answer>
struct Route : RouteSpec {
    using RouteSpec::RouteSpec;
};

struct NoParams {};

// Answers that are not JSON.
struct FileAnswer {
    static constexpr auto kMediaType = "application/octet-stream";
};
struct CsvAnswer {
    static constexpr auto kMediaType = "text/csv";
};
struct TextAnswer {
    static constexpr auto kMediaType = "text/plain";
};
struct ArchiveAnswer {
    static constexpr auto kMediaType = "application/gzip";
};
struct ParquetAnswer {
    static constexpr auto kMediaType = "application/vnd.apache.parquet";
};
struct EventStream {
    static constexpr auto kMediaType = "text/event-stream";
};

template <typename Answer>
concept RawAnswer = requires { Answer::kMediaType; };

// Every refusal has this body.
struct Refusal {
    std::string error;
};

// A request in HTTP's terms.
struct Message {
    Strings segments; // of the path, not yet escaped
    Texts query;
    Json body;
    Upload upload;
};

enum class ParamPlace : std::uint8_t { Path, Query, OtherQuery, Body, Upload };

ParamPlace placeOf(const RouteSpec& route, const StructField& field);
const std::vector<StructField>& fieldsOf(const Codec& params);

Message writeRequest(const RouteSpec& route, const Codec& codec, const void* params);
// `readBody` is called only if the route takes JSON.
void readRequest(const RouteSpec& route, const Codec& codec, const Texts& path, Texts query,
                 const std::function<Json()>& readBody, void* params);
bool meetsCondition(std::string_view when, const Texts& query);

// For a range that only the handler knows. Throws as a Whole does.
void requireRange(std::string_view name, std::optional<std::int64_t> value, std::int64_t least,
                  std::int64_t most);

} // namespace trainyard::api
