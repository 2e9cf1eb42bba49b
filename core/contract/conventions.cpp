#include "contract/conventions.h"

#include "base/process.h"

#include <array>

#include <sys/stat.h>

namespace trainyard {
namespace {

constexpr std::array<std::pair<ErrorCode, int>, 6> kStatuses = {{{ErrorCode::BadInput, 400},
                                                                 {ErrorCode::Forbidden, 403},
                                                                 {ErrorCode::NotFound, 404},
                                                                 {ErrorCode::Conflict, 409},
                                                                 {ErrorCode::TooLarge, 413},
                                                                 {ErrorCode::Unreachable, 503}}};

} // namespace

std::string productVersion()
{
    return TRAINYARD_VERSION;
}

std::string engineBuild()
{
    struct stat program{};
    ::stat(siblingProgram("trainyard-engine").c_str(), &program);
    return phrase("%1+%2.%3", productVersion(), program.st_mtim.tv_sec, program.st_size);
}

int httpStatus(ErrorCode code)
{
    for (const auto& [known, status] : kStatuses) {
        if (known == code)
            return status;
    }
    return 500;
}

ErrorCode errorCodeOf(int httpStatus)
{
    for (const auto& [code, status] : kStatuses) {
        if (status == httpStatus)
            return code;
    }
    return httpStatus == 401 ? ErrorCode::Unreachable : ErrorCode::Internal;
}

} // namespace trainyard
