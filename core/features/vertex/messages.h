#pragma once

#include "routing/route.h"

// How Google's protocols write things in JSON.
namespace trainyard::vertex {

std::string camelCased(std::string_view name);
// The same for all keys, except inside maps whose keys are the user's. Null members are dropped.
Json withCamelKeys(const Json& message);
// Returns the member at a path such as "a.b", or null.
const Json& at(const Json& message, std::string_view path);
// Empty if it is absent.
std::string textAt(const Json& message, std::string_view path);
// A whole number may come as a text, or with a fraction of zero.
std::int64_t countAt(const Json& message, std::string_view path, std::int64_t fallback = 0);
// An enum comes as its number or its name. `names` are by number.
std::string enumAt(const Json& message, std::string_view path, const Strings& names);
Json picked(const Json& message, const Strings& fields);

// RFC 3339, in UTC.
std::string timestamp(double time);
// What follows the last slash.
std::string lastPart(std::string_view name);
// Decimal, as Vertex AI's ids are, and so also fit for a run's id.
std::string newNumericId();
// A display name as an id: up to 40 of a-z, 0-9, _ and -, which starts with a letter. It is numbered while
// `isTaken`.
std::string idFrom(const std::string& displayName, const std::function<bool(const std::string&)>& isTaken);

Response failure(int status, const std::string& message);

} // namespace trainyard::vertex
