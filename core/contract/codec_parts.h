#pragma once

#include "contract/codec.h"

#include <forward_list>
#include <mutex>

// What the codecs of values and of containers share.
namespace trainyard::api {

inline void require(bool fits, std::string_view field, std::string_view expected)
{
    if (!fits)
        throw badInput(phrase("`%1` must be %2.", field, expected));
}

inline const Codec& lasting(std::unique_ptr<const Codec> codec)
{
    static auto* const all = new std::forward_list<std::unique_ptr<const Codec>>;
    static auto* const mutex = new std::mutex;
    const std::scoped_lock lock(*mutex);
    return *all->emplace_front(std::move(codec));
}

inline Json orNull(Json schema)
{
    if (member(schema, "type").is_string() && !schema.contains("enum")) {
        schema["type"] = Json::array({schema.at("type"), "null"});
        return schema;
    }
    return {{"anyOf", Json::array({std::move(schema), {{"type", "null"}}})}};
}

} // namespace trainyard::api
