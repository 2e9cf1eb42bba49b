// Lets search_quality.py drive the engine's searches. For each study it reads a line with the tuning as JSON,
// then prints each trial's values and reads back its loss.

#include "pipeline/tuning/search.h"

#include <iostream>

int main()
{
    using namespace trainyard;
    for (std::string line; std::getline(std::cin, line);) {
        const Tuning tuning = Tuning::fromJson(Json::parse(line));
        std::vector<Observation> trials;
        while (std::ssize(trials) < tuning.trials) {
            const Json values = nextValues(tuning, trials).value_or(Json());
            std::cout << jsonText(values) << '\n' << std::flush;
            std::getline(std::cin, line);
            trials.push_back({values, parseNumber(line)});
        }
    }
}
