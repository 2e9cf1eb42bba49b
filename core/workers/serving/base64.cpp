#include "workers/serving/base64.h"

#include <boost/beast/core/detail/base64.hpp>

namespace trainyard {

namespace codec = boost::beast::detail::base64;

std::string toBase64(std::string_view bytes)
{
    std::string text(codec::encoded_size(bytes.size()), '\0');
    codec::encode(text.data(), bytes.data(), bytes.size());
    return text;
}

std::string fromBase64(std::string text)
{
    // The `base64` command wraps its lines.
    std::erase_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    std::string bytes(text.size(), '\0');
    bytes.resize(codec::decode(bytes.data(), text.data(), text.size()).first);
    return bytes;
}

} // namespace trainyard
