#pragma once

#include "contract/models.h"
#include "kit/controls.h"

class QFormLayout;

namespace trainyard {

class TextTable;

// Where a version is from, and what it takes and predicts.
class VersionFacts : public QWidget {
    Q_OBJECT

public:
    VersionFacts();
    void present(const api::VersionDetails& details);

private:
    QFormLayout* m_facts;
    TextTable* m_inputs;
    QLabel* m_noSchema;
};

} // namespace trainyard
