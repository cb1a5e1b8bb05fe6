<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A relation or a value is predicted only if it is recorded at least {count:,} {count:time|times}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A rule has one conclusion and at most {count} {count:condition|conditions}. Each further condition takes many times longer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A rule must be right in at least {percent:g}% of the cases that the records can check.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A rule must explain at least {percent:g}% of the recorded facts of the relation that it predicts.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All conclusions</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Allows rules such as “often absent, so under warning”. Rosters need this.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Balanced</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click a point to find its rule</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Coverage</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Coverage (head coverage)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fewest examples (minInitialSup)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Find rules</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Go to Records</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How reliable the best rules are</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Import some records first</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Longer rules too. Large records may take minutes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Maximum length (maxLen)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mean reliability</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mine again</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Minimum coverage (minHC)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Minimum reliability (minConf)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mining finds the regularities in your records, as rules for you to review.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>More settings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Name particular values (constants)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Next: review the rules</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No rule was found</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only broad rules that are usually right.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open the sample</source>
      <translation>打开示例</translation>
    </message>
    <message>
      <source>Out of date: the records have changed since these rules were mined.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Predict only some relations</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Press “Find rules”; the settings suit most records as they are. Mining again later keeps every approval, rejection and rule of your own.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Quick</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ready to find rules</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Right / checked</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Suits most records.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Support and PCA body size</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The n most reliable rules</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The share of checkable cases in which the rule is right (PCA confidence)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The share of the predicted relation's facts that the rule explains</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Thorough</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tick at least one relation to predict.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Your own settings.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} {count:rule|rules} found</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
