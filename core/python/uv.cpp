#include "python/uv.h"

#include "protocol/worker_job.h"

#include <array>
#include <utility>

#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

fs::path uvProgram(const Environment& variables)
{
    for (const std::string& name :
         {environmentValue(kUvVariable), siblingProgram(kUvProgram).native(), std::string("uv")}) {
        if (const auto found = findProgram(name, variables.contains("PATH") ? variables.at("PATH") : ""))
            return *found;
    }
    throw badInput("A Python environment needs uv, which is neither beside Trainyard nor on the PATH.");
}

// Its last error, on one line.
std::string explanationIn(const std::string& output)
{
    const auto start = ("\n" + output).rfind("\nerror: ");
    Strings words = split(
        replaced(replaced(output.substr(start == std::string::npos ? 0 : start + 7), "\n  cause", ": cause"),
                 "\n", " "),
        ' ');
    std::erase_if(words, [](const std::string& word) {
        return contains(Strings{"", "cause:", "×", "│", "╰─▶", "├─▶"}, word);
    });
    return shortened(join(words, " "), 1500);
}

} // namespace

Uv::Uv(Environment caller, bool logs) : m_variables(std::move(caller)), m_logs(logs)
{
    for (const auto& [pip, uv] : {std::pair("PIP_INDEX_URL", "UV_DEFAULT_INDEX"),
                                  {"PIP_EXTRA_INDEX_URL", "UV_EXTRA_INDEX_URL"},
                                  {"PIP_FIND_LINKS", "UV_FIND_LINKS"},
                                  {"PIP_TRUSTED_HOST", "UV_INSECURE_HOST"},
                                  {"PIP_CERT", "SSL_CERT_FILE"}}) {
        // pip passes over a folder of packages that is not there.
        if (const auto set = m_variables.find(pip);
            set != m_variables.end() && (!set->second.starts_with('/') || fs::exists(set->second)))
            m_variables.emplace(uv, set->second);
    }
    for (const char* name : {"UV_PROJECT", "UV_PROJECT_ENVIRONMENT", "UV_SYSTEM_PYTHON", "PYTHONHOME"})
        m_variables.erase(name);
    m_variables["NO_COLOR"] = m_variables["UV_NO_WRAP"] = "1";
}

void Uv::run(const Strings& arguments, const fs::path& folder, const std::string& complaint) const
{
    Command command{{uvProgram(m_variables)}, m_variables, folder};
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    Pipe pipe;
    const int pid = startDetached(command, pipe.writeEnd);
    pipe.writeEnd = {};
    std::string output;
    std::size_t logged = 0;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = ::read(pipe.readEnd.get(), buffer.data(), buffer.size())) > 0;) {
        output.append(buffer.data(), static_cast<std::size_t>(count));
        // Indented, so that uv's errors and warnings are not taken for the step's.
        for (std::size_t end = 0; m_logs && (end = output.find('\n', logged)) != std::string::npos;
             logged = end + 1)
            logLine("  " + output.substr(logged, end - logged));
    }
    int status = -1;
    while (::waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    if (status != 0)
        throw badInput(phrase("%1 %2", complaint, explanationIn(output)));
}

Environment Uv::sources() const
{
    Environment chosen = m_variables;
    std::erase_if(chosen, [](const auto& variable) {
        return !contains(Strings{"UV_DEFAULT_INDEX", "UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL",
                                 "UV_FIND_LINKS", "UV_TORCH_BACKEND", "UV_EXCLUDE_NEWER", "UV_PYTHON"},
                         variable.first);
    });
    return chosen;
}

} // namespace trainyard
