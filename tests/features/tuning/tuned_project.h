#pragma once

#include "support/sandbox.h"

#include <algorithm>

namespace trainyard {

// Its trials note their x in `starts`. They wait while `hold-X` exists and fail while `fail-X` does. Then
// they report the loss (x - 3)^2 three times, and wait while `linger-X` exists before the last.
constexpr auto kTunedPipeline = R"(params: {trials: 6, parallel: 2, search: grid, stopping: none, most: 6}
steps:
  fit:
    uses: command
    code: fit.sh
    outputs: {x: value}
    run: [sh, fit.sh, "${{ outputs.x }}"]
    tune:
      metric: loss
      goal: minimise
      search: ${{ params.search }}
      trials: ${{ params.trials }}
      parallel: ${{ params.parallel }}
      stopping: ${{ params.stopping }}
      space:
        x: {type: integer, min: 1, max: "${{ params.most }}"}
  use: {uses: command, outputs: {x: value}, run: [sh, -c, 'echo $0 > "$1"', "${{ steps.fit.x }}", "${{ outputs.x }}"]}
)";

inline void addTunedProject(Sandbox& box)
{
    box.write("fit.sh", phrase(R"sh(here="%1"; x=${2#--x=}; echo $x >> "$here/starts"; echo "trying $x"
report() { echo "{\"loss\": $(((x - 3) * (x - 3)))}" >> "$TRAINYARD_METRICS"; }
while [ -e "$here/hold-$x" ]; do sleep 0.02; done
[ -e "$here/fail-$x" ] && exit 7
report; report
while [ -e "$here/linger-$x" ]; do sleep 0.02; done
report; echo $x > "$1")sh",
                               box.path("")));
    box.write("pipeline.yaml", kTunedPipeline);
}

struct TunedProject : Sandbox {
    TunedProject() { addTunedProject(*this); }

    // The x of each process that was started, in rising order.
    Json starts() const
    {
        Json numbers = Json::array();
        for (const auto& line : split(readRange(path("starts"), 0, 10'000), '\n')) {
            if (const auto number = parseInteger(line))
                numbers.push_back(*number);
        }
        std::ranges::sort(numbers.get_ref<Json::array_t&>());
        return numbers;
    }

    Json study() const { return json({"studies", "show", "latest"}); }

    Json ofTrials(const char* field) const
    {
        const Json shown = study();
        Json values = Json::array();
        for (const auto& trial : member(shown, "trials"))
            values.push_back(trial.at(field));
        return values;
    }
};

} // namespace trainyard
