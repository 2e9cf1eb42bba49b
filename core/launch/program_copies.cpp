#include "launch/program_copies.h"

#include "base/process.h"
#include "content/digest.h"
#include "pipeline/tr.h"

#include <algorithm>
#include <mutex>

namespace trainyard {
namespace {

constexpr std::size_t kNameDigits = 16;

bool startsWithAny(const std::string& name, const Strings& starts)
{
    return std::ranges::any_of(starts, [&](const std::string& start) { return name.starts_with(start); });
}

// ldd lists a file once, though it may be asked for under several names. The loader's own account has them
// all.
std::map<std::string, fs::path> librariesOf(const fs::path& program)
{
    static const Strings hostsOwn = {"ld-linux",   "libc.so",       "libm.so",      "libdl.so",
                                     "librt.so",   "libpthread.so", "libresolv.so", "libutil.so",
                                     "libmvec.so", "libcuda.so",    "libnvidia-"};
    constexpr std::string_view kTrying = "trying file=";
    const auto outcome = runToEnd({{program}, {{"LD_TRACE_LOADED_OBJECTS", "1"}, {"LD_DEBUG", "libs"}}},
                                  std::chrono::seconds(60));
    if (outcome.exitCode != 0)
        throw Error(ErrorCode::Internal, Tr::tr("Cannot list the libraries of %1.", program));
    std::map<std::string, fs::path> libraries;
    for (const auto& line : split(outcome.output, '\n')) {
        const auto start = line.find(kTrying);
        const fs::path tried = start == std::string::npos ? "" : line.substr(start + kTrying.size());
        if (fs::is_regular_file(tried) && !startsWithAny(tried.filename(), hostsOwn))
            libraries[tried.filename()] = tried;
    }
    // CUDA's libraries open these by themselves.
    if (const auto cuda = libraries.find("libtorch_cuda.so"); cuda != libraries.end()) {
        for (const auto& entry : fs::directory_iterator(cuda->second.parent_path())) {
            if (startsWithAny(entry.path().filename(),
                              {"libcudnn", "libnvrtc", "libcaffe2_nvrtc", "libtorch_cuda"}))
                libraries.emplace(entry.path().filename(), entry.path());
        }
    }
    return libraries;
}

std::string stampOf(const fs::path& file)
{
    return phrase("%1 %2 %3\n", file, fs::file_size(file),
                  fs::last_write_time(file).time_since_epoch().count());
}

ProgramCopy examine(const fs::path& source)
{
    ProgramCopy copy{.source = source, .libraries = librariesOf(source)};
    // The libraries stay on the host when only the program changes. They are too large to read each time.
    Hasher libraries;
    for (const auto& library : copy.libraries)
        libraries.add(stampOf(library.second));
    Hasher program;
    streamFile(source, [&](std::string_view bytes) { program.add(bytes); });
    const std::string folder = "programs/" + libraries.finish().substr(0, kNameDigits);
    copy.name = phrase("%1/%2/%3", folder, program.finish().substr(0, kNameDigits), source.filename());
    copy.libraryFolder = copy.libraries.empty() ? "" : folder + "/lib";
    return copy;
}

} // namespace

ProgramCopy programCopy(const std::string& program)
{
    static std::mutex mutex;
    static std::map<std::string, ProgramCopy> known;
    const fs::path source = siblingProgram(program);
    const std::string stamp = stampOf(source);
    const std::scoped_lock lock(mutex);
    if (!known.contains(stamp))
        known.emplace(stamp, examine(source));
    return known.at(stamp);
}

} // namespace trainyard
