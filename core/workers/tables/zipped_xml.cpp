#include "workers/tables/zipped_xml.h"

#include "base/error.h"
#include "base/text.h"

#include <expat.h>
#include <minizip/unzip.h>

#include <exception>

namespace trainyard {
namespace {

Error damaged(std::string_view cause)
{
    return badInput(phrase("The workbook is damaged or cut short: %1.", cause));
}

std::string_view withoutPrefix(std::string_view name)
{
    return name.substr(name.find(':') + 1);
}

// Carries an exception past Expat, which is C.
class Parsing {
public:
    explicit Parsing(const XmlVisitor& visitor) : m_visitor(visitor)
    {
        XML_SetUserData(m_parser.get(), this);
        XML_SetElementHandler(m_parser.get(), onOpened, onClosed);
        XML_SetCharacterDataHandler(m_parser.get(), [](void* parsing, const char* text, int size) {
            static_cast<Parsing*>(parsing)->m_text.append(text, static_cast<std::size_t>(size));
        });
    }

    // No bytes are the end. Returns whether it wants more.
    bool feed(const char* bytes, int size)
    {
        const auto status = XML_Parse(m_parser.get(), bytes, size, static_cast<int>(size == 0));
        if (m_failure)
            std::rethrow_exception(m_failure);
        if (status != XML_STATUS_OK && !m_stopped)
            throw damaged(XML_ErrorString(XML_GetErrorCode(m_parser.get())));
        return size > 0 && !m_stopped;
    }

private:
    template <typename Action>
    void guarded(Action action)
    {
        if (m_stopped)
            return;
        try {
            m_stopped = !action();
        } catch (...) {
            m_failure = std::current_exception();
            m_stopped = true;
        }
        m_text.clear();
        if (m_stopped)
            XML_StopParser(m_parser.get(), XML_FALSE);
    }

    static void onOpened(void* parsing, const char* name, const char** attributes)
    {
        auto& self = *static_cast<Parsing*>(parsing);
        self.guarded([&] {
            self.m_visitor.opened({withoutPrefix(name), attributes});
            return true;
        });
    }

    static void onClosed(void* parsing, const char* name)
    {
        auto& self = *static_cast<Parsing*>(parsing);
        self.guarded([&] {
            return !self.m_visitor.closed || self.m_visitor.closed(withoutPrefix(name), self.m_text);
        });
    }

    const XmlVisitor& m_visitor;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> m_parser{XML_ParserCreate(nullptr),
                                                                     XML_ParserFree};
    std::string m_text;
    std::exception_ptr m_failure;
    bool m_stopped = false;
};

} // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const
{
    for (const char** entry = attributes; *entry; entry += 2) {
        if (withoutPrefix(entry[0]) == attribute)
            return entry[1];
    }
    return {};
}

ZippedXml::ZippedXml(const std::string& path) : m_archive(unzOpen64(path.c_str()), unzClose)
{
    if (!m_archive)
        throw damaged("it has no table of contents");
}

bool ZippedXml::read(const std::string& name, std::uint64_t maxBytes, const XmlVisitor& visitor) const
{
    constexpr int kAnyCase = 2;
    constexpr unsigned kBlockBytes = 64 * 1024;
    if (unzLocateFile(m_archive.get(), name.c_str(), kAnyCase) != UNZ_OK)
        return false;
    unz_file_info64 entry{};
    if (unzGetCurrentFileInfo64(m_archive.get(), &entry, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK ||
        unzOpenCurrentFile(m_archive.get()) != UNZ_OK)
        throw damaged(phrase("%1 cannot be opened", name));
    if (entry.uncompressed_size > maxBytes)
        throw badInput(
            phrase("The workbook's %1 unpacks to %2 MB; the limit is %3 MB. Save the sheet as CSV.", name,
                   entry.uncompressed_size >> 20U, maxBytes >> 20U));
    Parsing parsing(visitor);
    std::string block(kBlockBytes, '\0');
    for (int size = 0;;) {
        size = unzReadCurrentFile(m_archive.get(), block.data(), kBlockBytes);
        if (size < 0 || (size == 0 && unzCloseCurrentFile(m_archive.get()) != UNZ_OK))
            throw damaged(phrase("%1 does not unpack", name));
        if (!parsing.feed(block.data(), size))
            return true;
    }
}

} // namespace trainyard
