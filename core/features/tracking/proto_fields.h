#pragma once

#include <protozero/pbf_reader.hpp>

#include <string_view>

// For reading the few fields that are needed of a protobuf message, without generated code.
namespace trainyard {

using protozero::pbf_reader;
using protozero::pbf_wire_type;

constexpr std::uint32_t protoField(std::uint32_t number, pbf_wire_type type = pbf_wire_type::length_delimited)
{
    return protozero::tag_and_type(number, type);
}

inline std::string_view protoBytes(pbf_reader& message)
{
    const auto view = message.get_view();
    return {view.data(), view.size()};
}

// The first field of that number; empty if there is none.
inline std::string_view protoBytesAt(pbf_reader message, std::uint32_t number)
{
    return message.next(number, pbf_wire_type::length_delimited) ? protoBytes(message) : std::string_view();
}

inline std::int64_t protoIntegerAt(pbf_reader message, std::uint32_t number)
{
    return message.next(number, pbf_wire_type::varint) ? message.get_int64() : 0;
}

template <typename T>
T littleEndian(std::string_view bytes)
{
    T value{};
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

} // namespace trainyard
