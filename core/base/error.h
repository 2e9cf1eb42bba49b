#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace trainyard {

enum class ErrorCode : std::uint8_t {
    BadInput,
    Forbidden,
    NotFound,
    Conflict,
    TooLarge,
    Unreachable,
    Internal
};

// A failure with a message for the user. It is caught at a boundary: a route, a step, a task or a program.
class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), m_code(code) {}
    ErrorCode code() const { return m_code; }

    static Error from(const std::exception& exception)
    {
        const auto* error = dynamic_cast<const Error*>(&exception);
        return error ? *error : Error(ErrorCode::Internal, exception.what());
    }

private:
    ErrorCode m_code;
};

inline Error badInput(const std::string& message)
{
    return {ErrorCode::BadInput, message};
}

// Holds a value or an error, for results that cross threads.
template <typename T>
class Result {
public:
    Result(T value) : m_content(std::move(value)) {}
    Result(Error error) : m_content(std::move(error)) {}

    explicit operator bool() const { return m_content.index() == 0; }
    const Error& error() const { return std::get<1>(m_content); }
    const T& operator*() const { return std::get<0>(m_content); }
    const T* operator->() const { return &std::get<0>(m_content); }

private:
    std::variant<T, Error> m_content;
};

} // namespace trainyard
