// A stand-in for the driver's libnvidia-ml.so.1, built against the real header. Each call reads the GPUs anew
// from the JSON file at $STAND_IN_GPUS, which stand_in_gpus.h describes.
#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <nlohmann/json.hpp>
#include <nvml.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <utility>

struct nvmlDevice_st {};

namespace {

using Json = nlohmann::json;

// A card's handle is followed by those of its slices.
constexpr std::size_t kHandlesForCard = 8;
std::array<nvmlDevice_st, 64 * kHandlesForCard> handles;

// Parsing 64 GPUs for each call would take seconds for a reading.
const Json& state()
{
    thread_local std::string parsedText;
    thread_local Json parsed;
    const char* path = std::getenv("STAND_IN_GPUS");
    std::ostringstream text;
    text << std::ifstream(path ? path : "").rdbuf();
    if (std::exchange(parsedText, text.str()) != text.view())
        parsed = Json::parse(parsedText, nullptr, false);
    return parsed;
}

template <typename Store>
nvmlReturn_t answer(nvmlDevice_t device, const char* field, Store store)
{
    const auto place = static_cast<std::size_t>(device - handles.data());
    Json gpu = state().at("gpus").at(place / kHandlesForCard);
    if (place % kHandlesForCard > 0)
        gpu = Json(gpu.at("slices").at(place % kHandlesForCard - 1));
    if (gpu.value("lost", false))
        return NVML_ERROR_GPU_IS_LOST;
    if (!gpu.contains(field))
        return NVML_ERROR_NOT_SUPPORTED;
    store(gpu.at(field), gpu);
    return NVML_SUCCESS;
}

nvmlReturn_t answerText(nvmlDevice_t device, const char* field, char* text, unsigned size)
{
    return answer(device, field, [&](const Json& value, const Json&) {
        std::snprintf(text, size, "%s", value.get<std::string>().c_str());
    });
}

template <typename Number>
nvmlReturn_t answerThousandths(nvmlDevice_t device, const char* field, Number* number)
{
    return answer(device, field, [&](const Json& value, const Json&) {
        *number = static_cast<Number>(1000 * value.get<double>());
    });
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are NVML's.
nvmlReturn_t nvmlInit_v2()
{
    return state().is_object() ? state().value("failure", NVML_SUCCESS) : NVML_ERROR_DRIVER_NOT_LOADED;
}

nvmlReturn_t nvmlDeviceGetCount_v2(unsigned* deviceCount)
{
    *deviceCount = static_cast<unsigned>(state().at("gpus").size());
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t* device)
{
    *device = &handles.at(index * kHandlesForCard);
    return answer(*device, "uuid", [](const Json&, const Json&) {});
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int* cudaDriverVersion)
{
    *cudaDriverVersion = 12040;
    return state().is_object() ? NVML_SUCCESS : NVML_ERROR_UNINITIALIZED;
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int* major, int* minor)
{
    return answer(device, "capability", [&](const Json& value, const Json&) {
        std::tie(*major, *minor) = std::pair(value.get<int>() / 10, value.get<int>() % 10);
    });
}

nvmlReturn_t nvmlDeviceGetMigMode(nvmlDevice_t device, unsigned* currentMode, unsigned* pendingMode)
{
    return answer(device, "slices",
                  [&](const Json&, const Json&) { *currentMode = *pendingMode = NVML_DEVICE_MIG_ENABLE; });
}

nvmlReturn_t nvmlDeviceGetMaxMigDeviceCount(nvmlDevice_t device, unsigned* count)
{
    return answer(device, "slices", [&](const Json&, const Json&) { *count = kHandlesForCard - 1; });
}

nvmlReturn_t nvmlDeviceGetMigDeviceHandleByIndex(nvmlDevice_t device, unsigned index, nvmlDevice_t* migDevice)
{
    bool exists = false;
    answer(device, "slices", [&](const Json& slices, const Json&) { exists = index < slices.size(); });
    *migDevice = device + 1 + index;
    return exists ? NVML_SUCCESS : NVML_ERROR_NOT_FOUND;
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char* uuid, unsigned length)
{
    return answerText(device, "uuid", uuid, length);
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned length)
{
    return answerText(device, "name", name, length);
}

nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* utilization)
{
    return answer(device, "utilisation", [&](const Json& value, const Json&) { *utilization = {value, 0}; });
}

// Only the older calls for memory and temperature are here, so that the way back to them is what the tests
// take.
nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory)
{
    return answer(device, "memory", [&](const Json& value, const Json& gpu) {
        *memory = {.total = gpu.at("memory_total"), .used = value};
    });
}

nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t, unsigned* temp)
{
    return answer(device, "temperature", [&](const Json& value, const Json&) { *temp = value; });
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t, unsigned* clock)
{
    return answer(device, "clock", [&](const Json& value, const Json&) { *clock = value; });
}

nvmlReturn_t nvmlDeviceGetCurrentClocksThrottleReasons(nvmlDevice_t device,
                                                       unsigned long long* clocksThrottleReasons)
{
    return answer(device, "clock_reasons",
                  [&](const Json& value, const Json&) { *clocksThrottleReasons = value; });
}

nvmlReturn_t nvmlDeviceGetTotalEccErrors(nvmlDevice_t device, nvmlMemoryErrorType_t, nvmlEccCounterType_t,
                                         unsigned long long* eccCounts)
{
    return answer(device, "memory_errors", [&](const Json& value, const Json&) { *eccCounts = value; });
}

nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned* power)
{
    return answerThousandths(device, "power", power);
}

nvmlReturn_t nvmlDeviceGetEnforcedPowerLimit(nvmlDevice_t device, unsigned* limit)
{
    return answerThousandths(device, "power_limit", limit);
}

nvmlReturn_t nvmlDeviceGetTotalEnergyConsumption(nvmlDevice_t device, unsigned long long* energy)
{
    return answerThousandths(device, "joules", energy);
}

nvmlReturn_t nvmlDeviceGetComputeRunningProcesses_v3(nvmlDevice_t device, unsigned* infoCount,
                                                     nvmlProcessInfo_t* infos)
{
    return answer(device, "processes", [&](const Json& pids, const Json&) {
        *infoCount = 0;
        for (const auto& pid : pids)
            infos[(*infoCount)++] = {.pid = pid, .usedGpuMemory = 1ULL << 30U};
    });
}
// NOLINTEND(readability-identifier-naming)
