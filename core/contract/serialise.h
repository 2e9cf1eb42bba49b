#pragma once

#include "contract/codec.h"

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <tuple>

// Turns the API's structs into JSON and back. Boost.PFR lists their fields, and fields.h has the rules.
namespace trainyard::api {

namespace detail {

using Presence = Codec::Presence;

template <typename Whole, typename Part>
StructField fieldAt(std::string_view name, const Whole& whole, const Part& part)
{
    return {std::string(name),
            reinterpret_cast<const char*>(std::addressof(part)) - reinterpret_cast<const char*>(&whole),
            codecOf<Part>};
}

template <typename T>
IntegerAccess integerAccess(std::int64_t least, std::int64_t most)
{
    return {least, most,
            [](const void* value) { return static_cast<std::int64_t>(*static_cast<const T*>(value)); },
            [](void* value, std::int64_t number) { *static_cast<T*>(value) = static_cast<T>(number); }};
}

template <typename Outer>
InnerAccess optionalAccess(CodecSource inner)
{
    return {.inner = inner,
            .add = [](void* outer, const std::string&) -> void* {
                return std::addressof(static_cast<Outer*>(outer)->emplace(typename Outer::value_type()));
            },
            .clear = [](void* outer) { static_cast<Outer*>(outer)->reset(); },
            .isEmpty = [](const void* outer) { return !static_cast<const Outer*>(outer)->has_value(); },
            .content = [](const void* outer) -> const void* {
                const auto& optional = *static_cast<const Outer*>(outer);
                return optional ? std::addressof(*optional) : nullptr;
            }};
}

template <typename Outer, typename Base>
InnerAccess baseAccess()
{
    return {.inner = codecOf<Base>,
            .add = [](void* outer, const std::string&) -> void* {
                return static_cast<Base*>(static_cast<Outer*>(outer));
            },
            .content = [](const void* outer) -> const void* {
                return static_cast<const Base*>(static_cast<const Outer*>(outer));
            }};
}

template <typename T>
struct Maker {
    static const Codec& make()
    {
        if constexpr (std::is_enum_v<T>) {
            return enumCodec(integerAccess<T>(0, 0), enumNames(T()));
        } else if constexpr (std::is_integral_v<T>) {
            using Limits = std::numeric_limits<T>;
            return integerCodec(
                integerAccess<T>(Limits::min(), static_cast<std::int64_t>(
                                                    std::min<std::uint64_t>(Limits::max(), INT64_MAX))),
                false);
        } else {
            const T sample{};
            return [&]<std::size_t... Index>(std::index_sequence<Index...>) -> const Codec& {
                return structCodec(typeid(T), {fieldAt(boost::pfr::get_name<Index, T>(), sample,
                                                       boost::pfr::get<Index>(sample))...});
            }(std::make_index_sequence<boost::pfr::tuple_size_v<T>>());
        }
    }
};

template <typename T>
struct Maker<std::vector<T>> {
    using List = std::vector<T>;
    static const Codec& make()
    {
        return listCodec({.inner = codecOf<T>,
                          .visit =
                              [](const void* list, const InnerAccess::Visitor& visitor) {
                                  for (const T& item : *static_cast<const List*>(list))
                                      visitor({}, std::addressof(item));
                              },
                          .add = [](void* list, const std::string&) -> void* {
                              return std::addressof(static_cast<List*>(list)->emplace_back());
                          },
                          .clear = [](void* list) { static_cast<List*>(list)->clear(); }});
    }
};

template <typename T>
struct Maker<std::map<std::string, T>> {
    using Map = std::map<std::string, T>;
    static const Codec& make()
    {
        return mapCodec({.inner = codecOf<T>,
                         .visit =
                             [](const void* map, const InnerAccess::Visitor& visitor) {
                                 for (const auto& entry : *static_cast<const Map*>(map))
                                     visitor(entry.first, std::addressof(entry.second));
                             },
                         .add = [](void* map, const std::string& key) -> void* {
                             return std::addressof((*static_cast<Map*>(map))[key]);
                         },
                         .clear = [](void* map) { static_cast<Map*>(map)->clear(); }});
    }
};

template <typename... Items>
struct Maker<std::tuple<Items...>> {
    static const Codec& make()
    {
        const std::tuple<Items...> sample;
        return tupleCodec(std::apply(
            [&](const Items&... items) { return std::vector{fieldAt({}, sample, items)...}; }, sample));
    }
};

template <typename T>
struct Maker<std::optional<T>> {
    static const Codec& make()
    {
        return wrapperCodec(optionalAccess<std::optional<T>>(codecOf<T>), Presence::Always, true);
    }
};

template <typename T>
struct Maker<IfSet<T>> {
    static const Codec& make()
    {
        return wrapperCodec(optionalAccess<IfSet<T>>(codecOf<T>), Presence::Omissible, false);
    }
};

template <std::int64_t Least, std::int64_t Most>
struct Maker<Whole<Least, Most>> {
    static const Codec& bounded()
    {
        static const Codec& codec = integerCodec(integerAccess<std::int64_t>(Least, Most), true);
        return codec;
    }
    static const Codec& make()
    {
        return wrapperCodec(optionalAccess<Whole<Least, Most>>(bounded), Presence::Omissible, false);
    }
};

template <typename T>
struct Maker<IfAny<T>> {
    static const Codec& make()
    {
        InnerAccess access = baseAccess<IfAny<T>, T>();
        access.isEmpty = [](const void* outer) { return static_cast<const IfAny<T>*>(outer)->empty(); };
        return wrapperCodec(access, Presence::Omissible, false);
    }
};

template <typename T>
struct Maker<Required<T>> {
    static const Codec& make()
    {
        return wrapperCodec(baseAccess<Required<T>, T>(), Presence::Required, false);
    }
};

template <typename T>
struct Maker<Inline<T>> {
    static const Codec& make() { return wrapperCodec(baseAccess<Inline<T>, T>(), Presence::Inline, false); }
};

} // namespace detail

template <typename T>
const Codec& codecOf()
{
    static const Codec& codec = detail::Maker<T>::make();
    return codec;
}

template <typename T>
Json encode(const T& value)
{
    return codecOf<T>().encode(std::addressof(value));
}

// Unknown fields are ignored, and absent ones keep their defaults. Throws on a value of the wrong type.
template <typename T>
T decode(const Json& json)
{
    T value{};
    codecOf<T>().decode(json, std::addressof(value), "the JSON");
    return value;
}

// For JSON that one of Trainyard's own programs wrote, such as a worker's report. The tests fail when it and
// the struct have drifted apart.
template <typename T>
T decodeReport(const Json& json)
{
    T value = decode<T>(json);
    checkRoundTrip(codecOf<T>(), std::addressof(value), json);
    return value;
}

} // namespace trainyard::api
