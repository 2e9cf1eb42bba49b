#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace trainyard {

// Names are without their namespace prefix.
struct XmlElement {
    std::string_view name;
    const char** attributes;

    // Empty when it is absent.
    std::string_view operator[](std::string_view attribute) const;
};

struct XmlVisitor {
    std::function<void(const XmlElement&)> opened;
    // Gets the element's name and the text since the last tag, and returns whether to go on.
    std::function<bool(std::string_view, const std::string&)> closed;
};

// Reads the XML files inside a zip archive as streams.
class ZippedXml {
public:
    explicit ZippedXml(const std::string& path);

    // Returns whether the archive has that file. One that unpacks to more than `maxBytes` is refused.
    bool read(const std::string& name, std::uint64_t maxBytes, const XmlVisitor& visitor) const;

private:
    std::unique_ptr<void, int (*)(void*)> m_archive;
};

} // namespace trainyard
