#pragma once

#include "kit/controls.h"

class QFormLayout;

namespace trainyard {

class TextTable;

// Where a version is from, and what it takes and predicts.
class VersionFacts : public QWidget {
    Q_OBJECT

public:
    VersionFacts();
    // Takes the answer of GET /models/:model.
    void present(const Json& version);

private:
    QFormLayout* m_facts;
    TextTable* m_inputs;
    QLabel* m_noSchema;
};

} // namespace trainyard
