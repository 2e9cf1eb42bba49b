#include "features/registry/archive_file.h"

#include "base/text.h"

#include <QScopeGuard>

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>

#include <fcntl.h>

namespace trainyard {
namespace {

constexpr std::size_t kMostEntries = 1'000'000;
constexpr std::size_t kBlockBytes = std::size_t{256} * 1024;

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

std::string causeOf(const Archive& handle)
{
    const char* cause = archive_error_string(handle.get());
    return cause ? cause : "it is cut short";
}

Error unreadable(const Archive& reader)
{
    return badInput(phrase("The file is not an archive, or is damaged: %1.", causeOf(reader)));
}

fs::path placeOf(archive_entry* entry, const fs::path& folder)
{
    const char* name = archive_entry_pathname(entry);
    const fs::path inside = name ? name : "";
    if (inside.empty() || inside.is_absolute() || contains(inside, fs::path("..")))
        throw badInput(
            phrase("The archive has an entry outside its folder, '%1'.", shortened(inside.native())));
    const auto type = archive_entry_filetype(entry);
    if ((type != AE_IFREG && type != AE_IFDIR) || archive_entry_hardlink(entry))
        throw badInput(phrase("The archive's entry '%1' is neither a plain file nor a folder.",
                              shortened(inside.native())));
    return folder / inside;
}

} // namespace

void writeArchive(const fs::path& archive, const std::map<std::string, fs::path>& files)
{
    const Archive writer(archive_write_new(), archive_write_free);
    const auto check = [&](bool done) {
        if (!done)
            throw Error(ErrorCode::Internal, phrase("Cannot write the archive: %1.", causeOf(writer)));
    };
    // GNU's format takes names as the bytes that they are, whatever the locale. Weights hardly compress.
    check(archive_write_set_format_gnutar(writer.get()) == ARCHIVE_OK &&
          archive_write_add_filter_gzip(writer.get()) == ARCHIVE_OK &&
          archive_write_set_options(writer.get(), "gzip:compression-level=1") == ARCHIVE_OK &&
          archive_write_open_filename(writer.get(), archive.c_str()) == ARCHIVE_OK);
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    for (const auto& [name, source] : files) {
        const bool executable = (fs::status(source).permissions() & fs::perms::owner_exec) != fs::perms::none;
        archive_entry_copy_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | (executable ? 0755U : 0644U));
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(fs::file_size(source)));
        archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
        check(archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN);
        streamFile(source, [&](std::string_view bytes) {
            check(archive_write_data(writer.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
        });
    }
    check(archive_write_close(writer.get()) == ARCHIVE_OK);
}

void unpackArchive(const fs::path& archive, const fs::path& folder)
{
    // libarchive turns a zip's names into the thread's encoding, and drops those that do not fit.
    static auto* const utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto restoreLocale = qScopeGuard([before = ::uselocale(utf8)] { ::uselocale(before); });
    const Archive reader(archive_read_new(), archive_read_free);
    archive_read_support_filter_gzip(reader.get());
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_zip(reader.get());
    if (archive_read_open_filename(reader.get(), archive.c_str(), kBlockBytes) != ARCHIVE_OK)
        throw unreadable(reader);
    fs::create_directory(folder);
    // The database must never find the disk full.
    std::uint64_t room = fs::space(folder).available / 10 * 9;
    const auto requireRoom = [&](std::int64_t bytes) {
        if (std::cmp_greater(bytes, room))
            throw Error(ErrorCode::TooLarge,
                        "The archive unpacks to more than the workspace's disk has room for.");
    };
    std::string block(kBlockBytes, '\0');
    for (std::size_t count = 0;; ++count) {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(reader.get(), &entry);
        if (status == ARCHIVE_EOF)
            return;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            throw unreadable(reader);
        if (count == kMostEntries)
            throw Error(ErrorCode::TooLarge, phrase("An archive may have %1 entries at most.", kMostEntries));
        const fs::path place = placeOf(entry, folder);
        if (archive_entry_filetype(entry) == AE_IFDIR)
            continue;
        requireRoom(archive_entry_size(entry));
        std::error_code clash;
        fs::create_directories(place.parent_path(), clash);
        if (clash || fs::exists(place, clash) || clash)
            throw badInput(phrase("The archive's entry '%1' clashes with another, or has too long a name.",
                                  shortened(archive_entry_pathname(entry))));
        const auto file = openFile(place, O_WRONLY | O_CREAT | O_EXCL);
        while (const auto bytes = archive_read_data(reader.get(), block.data(), block.size())) {
            if (bytes < 0)
                throw unreadable(reader);
            requireRoom(bytes);
            room -= static_cast<std::uint64_t>(bytes);
            writeAll(file, {block.data(), static_cast<std::size_t>(bytes)}, place);
        }
    }
}

} // namespace trainyard
