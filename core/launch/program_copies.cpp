#include "launch/program_copies.h"

#include "base/content/digest.h"
#include "base/process.h"
#include "opened_libraries.h"
#include "protocol/node_files.h"
#include "protocol/worker_programs.h"
#include "qt/tr.h"

#include <algorithm>
#include <dlfcn.h>
#include <fnmatch.h>
#include <gnu/libc-version.h>
#include <mutex>
#include <sys/auxv.h>

namespace trainyard {
namespace {

constexpr std::size_t kNameDigits = 16;

const Strings kLibcParts = {"ld-linux",      "libc.so",      "libm.so",    "libdl.so",  "librt.so",
                            "libpthread.so", "libresolv.so", "libutil.so", "libmvec.so"};

bool startsWithAny(const std::string& name, const Strings& starts)
{
    return std::ranges::any_of(starts, [&](const std::string& start) { return name.starts_with(start); });
}

// ldd lists a file once, though it may be asked for under several names. The loader's own account has them
// all. `opened` are loaded as well.
std::map<std::string, fs::path> tracedLibraries(const fs::path& program,
                                                const std::map<std::string, fs::path>& opened)
{
    constexpr std::string_view kTrying = "trying file=";
    const auto outcome = runToEnd(
        {{program},
         {{"LD_TRACE_LOADED_OBJECTS", "1"}, {"LD_DEBUG", "libs"}, {"LD_PRELOAD", join(keysOf(opened), ":")}}},
        std::chrono::seconds(60));
    if (outcome.exitCode != 0 || outcome.output.find("=> not found") != std::string::npos)
        throw Error(ErrorCode::Internal, Tr::tr("Cannot list the libraries of %1.", program));
    std::map<std::string, fs::path> libraries = opened;
    for (const auto& line : split(outcome.output, '\n')) {
        const auto start = line.find(kTrying);
        const fs::path tried = start == std::string::npos ? "" : line.substr(start + kTrying.size());
        if (fs::is_regular_file(tried))
            libraries[tried.filename()] = tried;
    }
    return libraries;
}

std::map<std::string, fs::path> openedLibrariesIn(const fs::path& folder)
{
    std::map<std::string, fs::path> opened;
    for (const auto& entry : fs::directory_iterator(folder)) {
        for (const auto& pattern : split(kOpenedLibraries, ';')) {
            if (::fnmatch(pattern.c_str(), entry.path().filename().c_str(), 0) == 0)
                opened[entry.path().filename()] = entry.path();
        }
    }
    return opened;
}

// By the names that they get below kOwnLibcFolder. The driver needs the parts that no program of ours does.
std::map<std::string, fs::path> ownLibc(bool withConverters)
{
    Dl_info loader{};
    Dl_info libc{};
    ::dladdr(reinterpret_cast<void*>(::getauxval(AT_BASE)), &loader); // NOLINT(performance-no-int-to-ptr)
    ::dladdr(::gnu_get_libc_version(), &libc);
    const fs::path folder = fs::canonical(libc.dli_fname).parent_path();
    std::map<std::string, fs::path> parts{{"ld.so", loader.dli_fname}};
    for (const auto& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        if ((startsWithAny(name, kLibcParts) && !name.ends_with(".so")) ||
            (name == "gconv" && withConverters))
            parts[name] = entry.path();
    }
    return parts;
}

std::map<std::string, fs::path> librariesOf(const fs::path& program)
{
    auto libraries = tracedLibraries(program, {});
    if (const auto torch = libraries.find("libtorch_cpu.so"); torch != libraries.end())
        libraries.merge(tracedLibraries(program, openedLibrariesIn(torch->second.parent_path())));
    std::erase_if(libraries, [](const auto& library) {
        return startsWithAny(library.first, kLibcParts) ||
               startsWithAny(library.first, {"libcuda.so", "libnvidia-"});
    });
    if (program.filename() == "trainyard-agent" && libraries.empty())
        return {};
    for (const auto& [name, part] : ownLibc(program.filename() == "trainyard-table"))
        libraries[phrase("%1/%2", kOwnLibcFolder, name)] = part;
    return libraries;
}

std::string stampOf(const fs::path& file)
{
    return phrase("%1 %2 %3\n", file, sizeOrZero(file), fs::last_write_time(file).time_since_epoch().count());
}

ProgramCopy examine(const std::string& name, const fs::path& source)
{
    ProgramCopy copy{.source = source, .libraries = librariesOf(source)};
    // The libraries stay on the host when only the program changes. They are too large to read each time.
    Hasher libraries;
    for (const auto& library : copy.libraries)
        libraries.add(stampOf(library.second));
    Hasher program;
    streamFile(source, [&](std::string_view bytes) { program.add(bytes); });
    const std::string folder = "programs/" + libraries.finish().substr(0, kNameDigits);
    copy.name = phrase("%1/%2/%3", folder, program.finish().substr(0, kNameDigits), name);
    copy.libraryFolder = copy.libraries.empty() ? "" : folder + "/lib";
    return copy;
}

} // namespace

ProgramCopy programCopy(const std::string& program)
{
    static std::mutex mutex;
    static std::map<std::string, ProgramCopy> known;
    const fs::path source = workerProgram(program);
    const std::string stamp = stampOf(source);
    const std::scoped_lock lock(mutex);
    if (!known.contains(stamp))
        known.emplace(stamp, examine(program, source));
    return known.at(stamp);
}

} // namespace trainyard
