/** Words that a request about a day out may use, and that name no town. Inflected forms are found from these. */
export const ENGLISH_WORDS = `
a able about above abroad access accessible accident accommodation across act activity actually add address admission
adult advance advice advise afford after afternoon afterwards again against age agenda ago ahead aikido air airbnb
airline airport alarm alcohol all allergy alley allow allowance almost alone along already alright also alternative
although altogether always am amazing american among amount amusement an and animal anime another answer antique any
anybody anymore anyone anything anyway anywhere apart apartment app apple appreciate approx apr april aquarium arcade
architecture are area arm army around arrival arrive art as asap asian aside ask assume at attend attire attraction
audio aug august aunt authentic autumn available average avoid away awesome babies baby back background backpack
backup bad bag bake bakery balance balloon ballpark banana band bank bar bargain barrier baseball basic basically
basket bath battery bay be beach bean bear beautiful beauty because become bed beef been beer before beforehand begin
behind believe belongings below belt bench bento beside best better between beyond bicycle big bike bill bird birthday
bit bite black blanket blister block bloom blossom blow blue board boat body bonsai book boot bored boring boss both
bother bottle bought bowl box boy boyfriend brand bread break breakdown breakfast breeze brick bridge brief bring
british broke brolly brother browse brunch btw buck buddhist buddy budget buffer bug buggy build burger burn bus
business busy but button buy by cab cable cafe cake calculate calendar call calligraphy calm came camera camp can
canal cancel candle candy cane cannot cant cap capsule car card cardigan care carrier carry cart case cash castle
casual cat catch cause celsius center central centre ceremony chance change character charge charger chat cheap
cheapest check checklist cheer cheese cherry chicken child children chill chilly chinese chocolate choice choose
christmas church cinema circle city class classic clean clear client climate climb close closet closing cloth clothes
cloud club clue coast coat cobblestone code coffee coin cold colleague collect color colour combine come comedy
comfort comfy comic commute company compare concert conference confirm connect connection consider contact convenient
cook cool copy corner correct cosmetic cosplay cost costume cotton could count country couple course cousin cover cozy
craft cream crowd cruise crutch cuisine cultural culture curious currency current curry cushion cut cute cycle dad
daily daiso damp dance dango dark date daughter dawn day daylight daypack daytime deal dear dec december decent decide
deck deep deer degree delay denim depart departure design dessert destination detail diaper did didnt diet different
difficult dine dinner dinosaur direct direction disabled discount discover dish distance district divide do doable
doctor does dog doll dollar done donki dont door down downpour downtown dream dress drink drive drizzle drop dry due
dumpling during dusk each ear early earthquake east easter easy eat edge edo educational egg eight either ekiben
elderly electronics elevator eleven else elsewhere emergency end energy engine english enjoy enough enter entertain
entire entrance entry equipment escalator escape especially essential estimate etc eur euro eve even evening event
ever every everybody everyone everything everywhere exact example except exchange excite excursion exhibit exhibition
exit expect expense expensive experience explain explore express extra eye fabric face factory fahrenheit fair fall
families family famous fan fancy far fare farm fashion fast fastest father favorite favourite fear feb february fee
feel feet ferry festival few field fifteen fifty figure figurine fill film final find fine finish fire firework first
fish fit five fix flat flea fleece flexible flight flip floor flop flower fly fog foliage folk follow food foodie foot
football footwear for forecast foreign forest forget formal forty forward found four free freeze french fresh fri
friday friend friendly frog from front frugal fruit full fun fund funny fur further gacha gachapon gadget gallery game
garden garment gate gave gear geisha gem general gentle german get getaway ghibli gift girl girlfriend give glad glass
glasses glove gluten go going golden gone gonna good goods google got gotta grab graffiti grand grandchild
granddaughter grandfather grandkid grandma grandmother grandpa grandparent grandson grass grateful gray great green
grey grocery ground group grow guess guest guide gundam guy gym gyoza had hair halal half hall halloween hanabi hanami
hand handle handy hang happen happy harbor harbour hard has hat hate have having he head headed health hear heart heat
heattech heavy heel height hello help her here hey hi hidden hide high highlight hike hill him hindsight hire his
historic historical history hit hmm hobby hold holiday home honest honeymoon hoodie hop hope horse hospital hostel hot
hotel hour house how however hrs huge humid hundred hungry hurry husband i ic ice iconic idea ideal idk idol if
ikebana illumination imagine important improve in incl include indoor indoors infant info information inlaw insect
inside instagram instead interest into is island isnt it item itinerary its ive izakaya jacket jan january japan
japanese jazz jean jetlag jewellery jewelry jog join journey jpy jr judo jul july jumper jun june junior just kabuki
kaiseki karaoke karate katsu kawaii keep key kid kill kimono kind kindly kitchen kitty knee knife know koi konbini
korean koyo krw lady lake land landmark lane language lantern laptop large last late later laugh laundry law lay layer
layover lazy lead leaf learn least leather leave left leftover leg leggings lego leisure length lens less let level
library life lift light like likely limit line linen link list listen little live load local location locker lodge lol
long look lose lost lot love lover low luck luggage lunch luxury made magic magnet main major make mall mama man
manage manga many map mar march mario market mask matcha mate matsuri matter max maximum may maybe me meal mean
meanwhile meat medicine medium meet meltdown member memory men menu method metro mid midday middle midnight might mild
mile milk min mind mine minimal minimum minute miso miss mitten mix mobile mobility mochi mode modern modest mom
moment momiji mon monday money monsoon month moon more morning mosquito most mostly mother mountain move movie much
mud muggy mum mural museum music muslim must my myself name nap nappy narrow natural nature near nearby necessary
necessity need neighborhood neighbourhood neither neon nephew nerd never new newborn next nice niece night nightlife
nine ninja nintendo no nobody noise none noodle noon nor normal north not note nothing nov novel november now nowadays
nowhere number nurse nylon object obon observation observatory obsess ocean oct october of off offbeat offer office
often ok okay okonomiyaki old omakase omiyage on once one ones onigiri online only onsen onto open opera opposite
option or order organise organize origami origin otaku other otherwise our ourselves out outdoor outdoors outfit
outing outline outside over overall overnight overseas owl own pace pachinko pack packing page paid paint pair pajama
palace pancake panda panorama pants paper parade parasol parent park parka part particular partner party pasmo pass
past path pay peace peak peanut penguin people per percent perfect perhaps person pet pharmacy phone photo photography
piano pick picnic picture piece pikachu pill pizza place plan plane planetarium plant platform play playground
pleasant please plenty pls plus plz pocket point pokemon pollen poncho pond pool poor pop popular pork portion
possible post potato pottery pouch pour power practice pram prefer pregnant prep prepare preschool present pretty
price pricey priority private probably problem program proper propose protect provide pub public puddle puffer puppy
purse push pushchair put quality question quick quiet quite rabbit rail railway rain rainbow raincoat rainy raise
ramen range rate rather reach read ready real realistic reason recommend recommendation record red reduce regard
regular relative relax relaxed remain remember remind remove rent rental repeat repellent replace request require
reservation reserve rest restaurant retro return review rice rich ride right ring river road robot rock romantic roof
rooftop room rough round route rubber rucksack rule run rush ryokan safe said sake sakura salad sale salt same sample
samurai sand sandal sandwich sanrio sashimi sat saturday sauna save say scarf scene scenery scenic schedule school
science screen sculpture sea seafood search season seat second secret see seem seen select sell send senior sense
sento sep separate sept september serious service set seven several shabu shade shall share she sheet shelter
shinkansen shinto ship shirt shoe shoestring shop short shorts should show shower shrine sibling sick side sight
sightseeing sign silk silver similar simple since single sister sit site situation six size skate ski skin skip skirt
sky skyline skyscraper sleep sleeve slope slow small smart smoke smooth snack sneaker snow snowy so soak soba soccer
sock soft solo some somebody someone something somewhere son soon sorry sort sound soup source south souvenir spa
space spare speak special specific spend spent split splurge sport spot spray spring square stair stall stamp stand
standard star start state station stationery statue stay steak step steps still stone stop stopover store storm story
straight stranger street stress stretch stroll stroller strong student studio study stuff style subway success such
sugar suggest suica suit suitcase sukiyaki sum summary summer sumo sun sunblock sunday sunglass sunlight sunny sunrise
sunscreen sunset sunshine super supermarket supper supply suppose sure surprise survive sushi sweat sweater sweatshirt
sweet swim table taiko taiyaki take takoyaki talk tall tap taste tatami tattoo tax taxi tea team tech technology tee
teen teenager tell temp temperature temple tempura ten tent teriyaki term test text than thank thanks that the theater
theatre their them theme themselves then there thermal these they thick thin thing think third thirty this those
though thought thousand three thrift through thu thunder thunderstorm thur thurs thursday thx ticket tight til till
time timer timetable tiny tip tire tissue tmr tmrw to today toddle toddler toei tofu together toilet tokyo told tomato
tomorow tomorrow tonight tonkatsu too took tool tooth top torii total tote totoro touch tour tourism tourist toward
towel tower town toy track tradition traditional traffic trail train tram transfer transit transport trash travel
traveler traveller treat tree trek trench trendy trip tropical trouser truck true try tshirt tue tues tuesday turn
turtle twelve twenty twice twin two type typhoon typical uber udon ugh umbrella unagi uncle under underground
understand uniqlo unique university unless until unusual up upfront upgrade upon urban urgent us usd use usual
vacation valentine valley value vegan vegetarian vehicle venue versus very vest via vibe video view village vintage
vinyl visa visit volume wagyu wait wake walk wall wallet wander wanna want wardrobe warm warn was wash waste watch
water waterfront waterproof way we wear weather wed wedding wednesday week weekday weekend weigh weight weird welcome
well went were west western wet whale what whatever whats wheel wheelchair when where whether which while whisky white
who whoever whole whom whose why wide wife wifi wild will wind windbreaker window windy wine winery winter wipe wise
wish with within without woman women won wonder wont wood wool word work workshop world worry worse worst worth would
write wrong yakiniku yakitori yamanote yard yeah year yen yes yesterday yet yoga you young your yours yourself youth
yukata zen zone zoo
`;
