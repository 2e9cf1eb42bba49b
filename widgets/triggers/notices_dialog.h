#pragma once

#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QDialog>

namespace trainyard {

// The channels through which a person is told of things, and what there has been to tell.
class NoticesDialog : public QDialog {
    Q_OBJECT

public:
    NoticesDialog(EngineLink& engine, QWidget* parent);

private:
    void add();
    void testChosen();
    void deleteChosen();
    template <typename Params, typename Answer>
    void send(const api::Route<Params, Answer>& route, const std::type_identity_t<Params>& params,
              const QString& done = {});
    void fetch();

    EngineLink& m_engine;
    LatestCall m_channelListing{m_engine};
    LatestCall m_noticeListing{m_engine};
    QTreeWidget* m_channels = makeList({tr("Channel"), tr("Through"), tr("Problem")});
    QTreeWidget* m_notices = makeList({tr("When"), tr("Notice")});
    QLineEdit* m_name = new QLineEdit;
    QLineEdit* m_target = new QLineEdit;
    QLabel* m_outcome = makeParagraph({}, "muted");
};

} // namespace trainyard
