<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A blend did best on this log, so the predictions are {share:.0%} the neural network (AKT) and {rest:.0%} a simple logistic model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A table of {students:,} students by {columns:,} concepts or questions is too large to show. Group the questions into fewer concepts, or load fewer students.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Checked on {answers:,} answers from {students:,} {students:student|students} kept out of training, the model foresaw right or wrong {accuracy:.1%} of the time. Going by each question's average alone gives {baseline:.1%}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Estimating mastery</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Every answer in this log is right, so there is nothing to learn from. Check which column holds the results, or raise the pass mark.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Every answer in this log is wrong, so there is nothing to learn from. Check which column holds the results, or lower the pass mark.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Neither the log nor the model has a question “{question}”. Choose another.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No concepts were found. To see mastery by concept, add a 知识点 (concept) column or row, or a table of questions and their concepts.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>On this log a simple logistic model predicts about as well as the neural network (AKT), or better.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Predicting answers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Preparing to train</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Putting the answers in order</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Some marks are above the full marks and count as right. Check: {questions}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Students' earlier answers say little about their later ones in this log, so differences between students may be chance. Check that the results and the order of the answers were read correctly.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The full marks are not given, so they were judged from the highest marks: {marks}. If that is wrong, state the full marks, or add a 满分 (full marks) row or column.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model has not seen {count:,} of the {total:,} {total:concept|concepts}, so its results for them are rough. Train again to learn them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model has not seen {count:,} of the {total:,} {total:question|questions}, and takes each new one to be of average difficulty. Train again to learn them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model was trained without concepts, so it ignores those in this log. Train again to use them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The neural network (AKT) did no better than a simple logistic model on this log, so the predictions come from the simple model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The validation log has no answers. Choose another, or leave it out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These differ only in capitals, spaces or leading zeros, and are kept apart: {texts}. If they are the same, spell them alike in the files.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These questions had other concepts in an earlier sheet: {questions}. They count as the same questions. If this is a different quiz, import it as one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Training needs at least {least_students} students and {least_answers} answers, and this log has {students:,} {students:student|students} and {answers:,} {answers:answer|answers}. Add more results, then train again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Training network {number} of {networks}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With {students:,} students and {answers:,} answers, this log is too small to trust the results for any one student. Take them as hints, and train again when there are more answers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} {count:answer|answers} earned part of the marks. An answer counts as right with at least {share:g}% of its full marks.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} {count:question has|questions have} no concept: {questions}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} {count:result is|results are} in more than one sheet, with the same student, question and time, and counted once.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: {message}</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
