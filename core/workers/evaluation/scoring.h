#pragma once

#include "workers/runtimes/predictor.h"
#include "workers/statistics/predictions.h"

// Runs a model on labelled rows.
namespace trainyard {

// Predicts the rows that have a target.
Predictions scoreTable(const Predictor& predictor, const JobInput& table, Surprises* surprises = nullptr);
// Takes the predictor's output, row by row.
void setOutputs(Predictions& predictions, Scores outputs);

// Another framework sorts its classes, whichever is the one of interest. Of two classes, this makes the
// `named` one positive, or else the one that training would choose.
void choosePositive(Predictions& predictions, const std::string& named);

// For a model that does not name its target: finds the one column of the table that can be it.
std::string guessTarget(const Predictor& predictor, const JobInput& table);

// A script may prepare its columns outside the model that it saves, which then gives other answers for the
// raw rows. Throws unless the model repeats the predictions that were `stored` for the table.
void requireSameAnswers(const Predictor& predictor, const JobInput& table, const Predictions& stored);

} // namespace trainyard
